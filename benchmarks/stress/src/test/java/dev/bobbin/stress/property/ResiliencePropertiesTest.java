package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Sets;
import dev.bobbin.Policy;
import dev.bobbin.stress.property.Features.Kind;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random traffic on methods with every combination of retry, limit, breaker and batching, under every overload policy. A
 * failure names its seed, for {@code -Dstress.seed}.
 */
class ResiliencePropertiesTest {
    private static final long FIRST_SEED = Long.getLong("stress.seed", 1);
    private static final int TRIALS = Integer.getInteger("stress.trials", 3);

    /** Held here, since a logger that nobody holds forgets its level. */
    private static final Logger LOG = Logger.getLogger("dev.bobbin");

    @BeforeAll
    static void muteTheAlarms() {
        LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void unmute() {
        LOG.setLevel(null);
    }

    static Stream<Set<Kind>> combinations() {
        return Sets.powerSet(EnumSet.allOf(Kind.class)).stream().filter(kinds -> !kinds.isEmpty());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("combinations")
    @Timeout(86_400) // The number of trials is open, and each gives up by itself.
    void noFutureHangsNoLimitIsExceededNoPermitLeaksAndEachFailureIsReportedOnce(Set<Kind> kinds) {
        ExecutorService stageCompleter = Executors.newSingleThreadExecutor();
        long attempts = 0;
        try {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIALS; seed++) {
                for (Policy policy : EnumSet.complementOf(EnumSet.of(Policy.POOL_DEFAULT))) {
                    ResilienceTrial trial = new ResilienceTrial(seed, kinds, policy, stageCompleter);
                    trial.play();
                    attempts += trial.service.attempts.size();
                }
            }
        } finally {
            stageCompleter.shutdownNow();
        }
        // A pool that rejected everything would balance its books too.
        assertThat(attempts).isAtLeast(20L * TRIALS);
    }
}
