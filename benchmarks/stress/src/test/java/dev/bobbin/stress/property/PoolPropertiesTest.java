package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import java.util.EnumSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random traffic on a pool of every queue order and policy. A failure names its seed, for {@code -Dstress.seed}. */
class PoolPropertiesTest {
    private static final long FIRST_SEED = Long.getLong("stress.seed", 1);
    private static final int TRIALS = Integer.getInteger("stress.trials", 20);

    /** Held here, since a logger that nobody holds forgets its level. */
    private static final Logger LOG = Logger.getLogger("dev.bobbin");

    @BeforeAll
    static void muteThePlannedFailures() {
        LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void unmute() {
        LOG.setLevel(null);
    }

    static Stream<Arguments> pools() {
        return Stream.of(QueueOrder.values())
                .flatMap(order -> EnumSet.complementOf(EnumSet.of(Policy.POOL_DEFAULT)).stream()
                        .map(policy -> Arguments.of(order, policy)));
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("pools")
    @Timeout(86_400) // The number of trials is open, and each gives up by itself.
    void noBodyRunsTwiceNoFutureHangsAndTheOutcomesAddUp(QueueOrder order, Policy policy) {
        ExecutorService elsewhere = Executors.newCachedThreadPool(work -> new Thread(work, Trial.ELSEWHERE));
        long succeeded = 0;
        try {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIALS; seed++) {
                Trial trial = new Trial(Scenario.of(seed, order, policy), elsewhere);
                trial.play();
                succeeded += Audit.check(trial).get(Audit.Seen.SUCCEEDED);
            }
        } finally {
            elsewhere.shutdownNow();
        }
        // A pool that rejected everything would balance its books too.
        assertThat(succeeded).isAtLeast(TRIALS);
    }
}
