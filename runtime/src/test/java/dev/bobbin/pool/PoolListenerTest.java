package dev.bobbin.pool;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class PoolListenerTest {
    @Test
    void aListenerWithoutATaskHookWantsNoTasks() {
        PoolListener alarms = new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {}
        };

        assertThat(alarms.wantsTasks()).isFalse();
    }

    @Test
    void eitherHookCountsWhereverItIsOverridden() {
        assertThat(new Before() {}.wantsTasks()).isTrue();
        assertThat(new After() {}.wantsTasks()).isTrue();
    }

    private interface Before extends PoolListener {
        @Override
        default void beforeTask(TaskEvent event) {}
    }

    private static class After implements PoolListener {
        @Override
        public void afterTask(TaskEvent event) {}
    }
}
