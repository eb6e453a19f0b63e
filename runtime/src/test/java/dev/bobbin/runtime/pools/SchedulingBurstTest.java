package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Long delays that come so fast that they wait in the timer's write buffer. Nobody can tell that they do. */
class SchedulingBurstTest {
    private static final int MANY = 5_000;

    @RegisterExtension
    final Rig rig = new Rig();

    private final Queue<Future<?>> accepted = new ConcurrentLinkedQueue<>();

    @RepeatedTest(5)
    void theFiguresAreExact() {
        ThreadPool pool = rig.single();

        Caller.together(3, () -> {
            for (int i = 0; i < MANY; i++) {
                pool.schedule(NOTHING, 1, HOURS);
                pool.schedule(NOTHING, 1, HOURS).cancel(false);
            }
        });

        PoolStats stats = pool.stats();
        assertThat(stats.scheduled()).isEqualTo(3 * MANY);
        assertThat(stats.cancelled()).isEqualTo(3 * MANY);
    }

    @RepeatedTest(5)
    void theBoundIsExact() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").scheduleCapacity(MANY));

        Caller.together(3, () -> scheduleUntilRejected(pool));

        assertThat(accepted).hasSize(MANY);
    }

    @RepeatedTest(20)
    void stoppingFindsEveryTaskThatWasAccepted() throws InterruptedException {
        ThreadPool pool = rig.single();
        Caller<?> caller = Caller.run(() -> scheduleUntilRejected(pool));
        until(() -> accepted.size() > MANY);

        pool.shutdownNow();
        resultOf(caller);

        untilTerminated(pool);
        assertThat(accepted.stream().allMatch(Future::isCancelled)).isTrue();
    }

    @Test
    void eachTaskKnowsItsDelay() {
        ThreadPool pool = rig.single();
        for (int i = 0; i < MANY; i++) {
            ScheduledFuture<?> task = pool.schedule(NOTHING, 90, MINUTES);
            if (i % 100 == 99) {
                assertThat(task.getDelay(HOURS)).isEqualTo(1);
            }
        }
    }

    @Test
    void theLastOnesFallDueInOrderAndNotEarlyWithNothingMoreToPushThem() {
        ThreadPool pool = rig.single();
        List<Long> calledAt = new ArrayList<>();
        Future<Long> last = null;
        for (int i = 0; i < MANY; i++) {
            long now = System.nanoTime();
            last = pool.schedule(
                    () -> {
                        calledAt.add(now);
                        return System.nanoTime() - now;
                    },
                    1,
                    SECONDS);
        }

        assertThat(resultOf(last)).isAtLeast(SECONDS.toNanos(1));
        assertThat(calledAt).hasSize(MANY);
        assertThat(calledAt).isInOrder();
    }

    @Test
    void everyCallTimesOut() {
        ThreadPool pool = rig.single();
        pool.pause();
        Route timed = route(pool).withTimeout(Duration.ofSeconds(1));
        for (int i = 0; i < MANY; i++) {
            accepted.add(timed.submit(voidCall(NOTHING)));
        }

        accepted.forEach(call -> assertThat(failureOf(call)).isInstanceOf(TimeoutException.class));
    }

    private void scheduleUntilRejected(ThreadPool pool) {
        try {
            while (true) {
                accepted.add(pool.schedule(NOTHING, 1, HOURS));
            }
        } catch (RejectedExecutionException rejection) {
            // What the caller was waiting for.
        }
    }
}
