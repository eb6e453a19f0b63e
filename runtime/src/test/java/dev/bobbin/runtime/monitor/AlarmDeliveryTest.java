package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Alarms as the housekeeper delivers them. */
class AlarmDeliveryTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<Alarm> heard = new CopyOnWriteArrayList<>();

    @Test
    void anAlarmRecoversEvenThoughTheHousekeeperLeaves() {
        ThreadPool pool = overfill(rig.builder().listener(onAlarm(heard::add)));
        until(() -> heard.size() == 1);
        pool.resume();
        until(() -> heard.size() == 2);

        assertThat(heard.stream().map(Alarm::recovered).toList())
                .containsExactly(false, true)
                .inOrder();
        assertThat(rig.log().messages())
                .containsExactly(heard.get(0).message(), heard.get(1).message())
                .inOrder();
    }

    @Test
    void closingEndsAnAlarmWithoutClaimingThatAllIsWell() {
        ThreadPool pool = rig.pool(
                rig.builder().listener(onAlarm(heard::add)).drainTimeout(Duration.ZERO),
                PoolSpec.single("p").stallAlarm(Duration.ofMillis(1)));
        Hold hold = rig.deafHold();
        pool.execute(hold);
        hold.awaitEntered(1);
        pool.execute(NOTHING);
        until(() -> heard.size() == 1);

        rig.close();
        until(() -> heard.size() == 2);
        assertThat(heard.get(1).kind()).isEqualTo(Alarm.Kind.STALL);
        assertThat(heard.get(1).recovered()).isTrue();
        assertThat(heard.get(1).message()).contains("has closed");
    }

    @Test
    void aListenerThatThrowsIsReportedAndStopsNothing() {
        RuntimeException broken = new IllegalStateException("broken");
        PoolListener throwing = onAlarm(alarm -> {
            throw broken;
        });
        ThreadPool pool = overfill(rig.builder().listener(throwing).listener(onAlarm(heard::add)));
        until(() -> heard.size() == 1);
        pool.resume();
        until(() -> heard.size() == 2);
        assertThat(rig.causes()).containsExactly(broken, broken);
    }

    @Test
    void aListenerMayCloseTheBobbin() {
        ThreadPool pool = overfill(rig.builder().listener(onAlarm(alarm -> {
            heard.add(alarm);
            rig.close();
        })));
        until(() -> heard.size() == 2);
        assertThat(pool.stats().succeeded()).isEqualTo(2);
    }

    private ThreadPool overfill(Bobbin.Builder builder) {
        ThreadPool pool = rig.pool(builder, PoolSpec.single("p").queueAlarm(1));
        pool.pause();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        return pool;
    }

    private static PoolListener onAlarm(Consumer<Alarm> action) {
        return new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {
                action.accept(alarm);
            }
        };
    }
}
