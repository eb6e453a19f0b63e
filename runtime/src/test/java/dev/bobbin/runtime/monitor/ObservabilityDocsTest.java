package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Calls.NOTHING;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ObservabilityDocsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aListenerHearsAnAlarmAndItsRecovery() throws Exception {
        BlockingQueue<String> pager = new LinkedBlockingQueue<>();
        Bobbin.Builder builder = Bobbin.builder()
                .pool(PoolSpec.io("io").queueAlarm(500).slowTaskAlarm(Duration.ofSeconds(30)))
                .listener(new PoolListener() {
                    @Override
                    public void onAlarm(Alarm alarm) {
                        pager.add((alarm.recovered() ? "OK: " : "ALERT: ") + alarm.message());
                    }
                });
        ThreadPool io = rig.build(builder).pool("io");
        io.pause();
        for (int i = 0; i < 501; i++) {
            io.execute(NOTHING);
        }
        assertThat(pager.take()).startsWith("ALERT: Pool \"io\" has 501 waiting tasks");
        io.resume();
        assertThat(pager.take()).isEqualTo("OK: Pool \"io\" no longer has too many waiting tasks.");
    }
}
