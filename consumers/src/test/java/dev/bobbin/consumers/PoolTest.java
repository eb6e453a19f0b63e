package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.Pool;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PoolTest {
    @Pool(
            name = "full",
            workload = Workload.MIXED,
            coreThreads = 1,
            maxThreads = 3,
            queueCapacity = 4,
            scheduleCapacity = 5,
            queueOrder = QueueOrder.PRIORITY,
            growth = Growth.QUEUE_FIRST,
            policy = Policy.BLOCK,
            blockTimeout = "1.5s",
            keepAlive = "2 hours",
            coreThreadsTimeOut = true,
            prestart = true,
            traceCallers = true,
            queueAlarm = 2,
            slowTaskAlarm = "PT1M",
            stallAlarm = "7ns")
    @Pool(name = "small", maxThreads = 1)
    @Pool(name = "large", coreThreads = 5_000, waitRatio = 1)
    @Pool(name = "cpu", queueCapacity = 9)
    interface Library {}

    @Pool(name = "small", override = true, maxThreads = 2)
    interface Application {}

    @Pool(name = "small")
    interface Rival {}

    private static PoolSpec spec(Bobbin.Builder builder, String pool) {
        try (Bobbin bobbin = builder.build()) {
            return bobbin.pool(pool).spec();
        }
    }

    private static Bobbin.Builder library() {
        return Bobbin.builder().customize(new PoolTest_LibraryCustomizer());
    }

    @Test
    void everyMemberReachesTheSpec() {
        assertThat(spec(library(), "full"))
                .isEqualTo(PoolSpec.mixed("full")
                        .threads(1, 3)
                        .queueCapacity(4)
                        .scheduleCapacity(5)
                        .queueOrder(QueueOrder.PRIORITY)
                        .growth(Growth.QUEUE_FIRST)
                        .policy(Policy.BLOCK)
                        .blockTimeout(Duration.ofMillis(1_500))
                        .keepAlive(Duration.ofHours(2))
                        .coreThreadsTimeOut(true)
                        .prestart(true)
                        .traceCallers(true)
                        .queueAlarm(2)
                        .slowTaskAlarm(Duration.ofMinutes(1))
                        .stallAlarm(Duration.ofNanos(7)));
    }

    @Test
    void oneSizeMovesTheOtherToFit() {
        assertThat(spec(library(), "small")).isEqualTo(PoolSpec.io("small").threads(1, 1));
        assertThat(spec(library(), "large")).isEqualTo(PoolSpec.io("large").threads(5_000, 5_000));
    }

    @Test
    void cpuKeepsItsWorkload() {
        assertThat(spec(library(), "cpu")).isEqualTo(PoolSpec.cpu("cpu").queueCapacity(9));
    }

    @Test
    void anOverrideWinsInEitherOrderAndSettingsWinOverIt() {
        Bobbin.Customizer override = new PoolTest_ApplicationCustomizer();

        assertThat(spec(library().customize(override), "small").maxThreads()).isEqualTo(2);
        assertThat(spec(Bobbin.builder().customize(override).customize(new PoolTest_LibraryCustomizer()), "small")
                        .maxThreads())
                .isEqualTo(2);
        assertThat(spec(library().customize(override).settings(Map.of("bobbin.pool.small.max-threads", "7")), "small")
                        .maxThreads())
                .isEqualTo(7);
    }

    @Test
    void twoDefinitionsAtOneLevelFail() {
        RuntimeException failure = assertThrows(
                RuntimeException.class, () -> spec(library().customize(new PoolTest_RivalCustomizer()), "small"));

        assertThat(failure).hasMessageThat().contains("small");
    }
}
