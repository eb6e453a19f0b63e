package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TunerTest {
    private static final int SEEDS = 10;

    @ParameterizedTest(name = "{0} processors, {1} ms of computing, ratio {2}")
    @CsvSource({"2,1,0", "2,1,1", "2,1,10", "2,1,30", "8,1,0", "8,1,1", "8,1,10", "8,1,30", "1,1,10", "2,5,10", "2,5,30"
    })
    void reachesNineTenthsOfTheBestFixedSizeWithinFiveSeconds(int processors, double compute, double ratio) {
        double best = IntStream.of(processors + 1, 2 * processors + 1, 16, 32, 64)
                .mapToDouble(threads -> new SimulatedPool(processors, threads, threads, 0)
                        .tasks(compute, compute * ratio)
                        .run(20))
                .max()
                .orElseThrow();
        for (int seed = 0; seed < SEEDS; seed++) {
            SimulatedPool pool = mixed(processors, seed).tasks(compute, compute * ratio);
            pool.run(5);
            double share = pool.run(5) / best;
            assertWithMessage("seed %s, limits %s", seed, pool.limits())
                    .that(share)
                    .isAtLeast(0.9);
        }
    }

    @ParameterizedTest(name = "{0} processors, {1} ms")
    @CsvSource({"1,1", "2,1", "8,1", "2,50", "2,1000"})
    void pureComputationSettlesAtNoMoreThanTwiceTheCore(int processors, double compute) {
        for (int seed = 0; seed < SEEDS; seed++) {
            SimulatedPool pool = mixed(processors, seed).tasks(compute, 0);
            pool.run(5);
            pool.run(30);
            assertWithMessage("seed %s, limits %s", seed, pool.limits())
                    .that(pool.medianLimit())
                    .isAtMost(2 * (processors + 1));
        }
    }

    @Test
    void tasksThatTakeOverHalfASecondNeedLonger() {
        for (int seed = 0; seed < SEEDS; seed++) {
            SimulatedPool pool = mixed(2, seed).tasks(20, 600);
            pool.run(15);
            assertWithMessage("seed %s", seed).that(pool.limit()).isEqualTo(64);
        }
    }

    @Test
    void followsTheLoadDownAndUpAgain() {
        for (int seed = 0; seed < SEEDS; seed++) {
            SimulatedPool pool = mixed(2, seed).tasks(1, 30);
            pool.run(10);
            assertWithMessage("seed %s, waiting", seed).that(pool.medianLimit()).isAtLeast(50);

            pool.tasks(1, 0).run(15);
            pool.run(10);
            assertWithMessage("seed %s, computing", seed)
                    .that(pool.medianLimit())
                    .isAtMost(6);

            pool.tasks(1, 30).run(5);
            pool.run(5);
            assertWithMessage("seed %s, waiting again", seed)
                    .that(pool.medianLimit())
                    .isAtLeast(50);
        }
    }

    @Test
    void growsToTheMaximumWhileBlockedThreadsFinishNothing() {
        SimulatedPool pool = mixed(2, 0).tasks(1, 60_000);
        pool.run(1.5);
        assertThat(pool.limit()).isEqualTo(64);
    }

    @Test
    void creepsUpWhileThreadsThatSeemToComputeFinishNothing() {
        SimulatedPool pool = mixed(2, 0).tasks(600_000, 0);
        pool.run(4);
        assertThat(pool.limit()).isEqualTo(3);
        pool.run(8);
        assertThat(pool.limit()).isEqualTo(5);
    }

    @Test
    void doesNotGrowWithoutABacklog() {
        SimulatedPool pool = mixed(2, 0).tasks(1, 30).callers(2);
        pool.run(10);
        assertThat(pool.limits())
                .containsNoneIn(IntStream.rangeClosed(4, 64).boxed().toList());
    }

    @Test
    void withoutABacklogKeepsOnlyTheThreadsThatWaitingNeeds() {
        SimulatedPool pool = mixed(2, 0).tasks(1, 30);
        pool.run(5);

        pool.callers(10).run(10);
        assertThat(pool.limit()).isIn(Range.closed(10, 23));

        pool.callers(0).run(10);
        assertThat(pool.limit()).isEqualTo(3);
    }

    @Test
    void comesDownWhenAFewCallersTurnToComputing() {
        SimulatedPool pool = mixed(2, 0).tasks(1, 30).callers(32);
        pool.run(5);
        assertThat(pool.limit()).isAtLeast(32);

        pool.tasks(1, 0).run(15);
        pool.run(10);
        assertThat(pool.medianLimit()).isAtMost(6);
    }

    @Test
    void staysBetweenACoreAndAMaximumThatChange() {
        SimulatedPool pool = mixed(2, 0).tasks(1, 30);
        pool.run(5);

        pool.resize(8, 12);
        pool.run(10);
        assertThat(Range.closed(8, 12).containsAll(pool.limits())).isTrue();

        pool.resize(0, Integer.MAX_VALUE);
        pool.run(5);
        assertThat(pool.medianLimit()).isIn(Range.closed(40, 256));

        pool.callers(0).run(30);
        assertThat(pool.limit()).isEqualTo(1);
    }

    private static SimulatedPool mixed(int processors, long seed) {
        return new SimulatedPool(processors, processors + 1, 64, seed);
    }
}
