package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A waiting thread sleeps until there is something for it to do. */
class QuietWaitingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void joinersOfAnOpenThenComposeSleepAndStillSeeTheCallThatItMakesLater() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        Hold gate = rig.hold();
        CompletableFuture<?> first = rig.pool(PoolSpec.single("other")).submit(gate);
        List<Thread> joiners = new CopyOnWriteArrayList<>();
        List<CompletableFuture<Integer>> results = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            boolean timed = i % 2 == 0;
            results.add(pool.submit(() -> {
                CompletableFuture<Integer> stage = first.thenComposeAsync(none -> pool.submit(() -> 1));
                joiners.add(Thread.currentThread());
                return timed ? stage.get(1, HOURS) : stage.join();
            }));
        }
        until(() -> joiners.size() == 4);

        assertAsleep(joiners);

        gate.release();
        assertThat(resultOf(Futures.all(results))).containsExactly(1, 1, 1, 1);
    }

    @Test
    void callersUnderBlockSleep() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).blockTimeout(Duration.ofDays(1)));
        Hold hold = rig.occupy(pool);
        List<Caller<Object>> callers = Stream.generate(() -> Caller.run(() -> pool.execute(NOTHING)))
                .limit(4)
                .toList();

        assertAsleep(callers.stream().map(Caller::thread).toList());

        hold.release();
        callers.forEach(Await::resultOf);
    }

    @Test
    void aJoinerInAPausedPoolSleeps() {
        ThreadPool pool = rig.single();
        CompletableFuture<Thread> joiner = new CompletableFuture<>();
        Future<Integer> result = pool.submit(() -> {
            pool.pause();
            joiner.complete(Thread.currentThread());
            return pool.submit(() -> 1).join();
        });

        assertAsleep(List.of(resultOf(joiner)));

        pool.resume();
        assertThat(resultOf(result)).isEqualTo(1);
    }

    /** A thread that polls has a rising count of waits, so it never gets through a window. One that is settling does. */
    private static void assertAsleep(List<Thread> threads) {
        until(() -> {
            if (!threads.stream().allMatch(Caller::isParked)) {
                return false;
            }
            List<Long> before = waitCounts(threads);
            new CompletableFuture<>().completeOnTimeout(null, 250, MILLISECONDS).join();
            return waitCounts(threads).equals(before);
        });
    }

    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    private static List<Long> waitCounts(List<Thread> threads) {
        return threads.stream()
                .map(thread -> ManagementFactory.getThreadMXBean()
                        .getThreadInfo(thread.getId())
                        .getWaitedCount())
                .toList();
    }
}
