package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Growth;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No task waits while a worker could run it, and the threads of a spike go again. */
class NoStrandedTaskTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void everyTaskOfABurstGetsAWorkerWhetherTheyAreNewParkedOrSpinning(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(2, 6).queueOrder(order));
        CyclicBarrier allAtOnce = new CyclicBarrier(6);

        for (int round = 0; round < 150; round++) {
            List<CompletableFuture<Integer>> burst = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                burst.add(pool.submit(() -> allAtOnce.await()));
            }
            assertThat(resultOf(Futures.all(burst))).hasSize(6);
        }
    }

    @Test
    void aTaskIsNotLeftToAWorkerThatGetsNoProcessorWhileMoreKeepComing() {
        Hold noProcessor = rig.hold();
        AtomicInteger made = new AtomicInteger();
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).threadFactory(worker -> {
            boolean second = made.incrementAndGet() == 2;
            return new Thread(() -> (second ? noProcessor.then(worker) : worker).run());
        }));
        Hold first = rig.hold();
        pool.execute(first);
        first.awaitEntered(1);
        CompletableFuture<Thread> overtaken = pool.submit(Thread::currentThread);
        noProcessor.awaitEntered(1);
        first.release();
        until(() -> overtaken.isDone() && Caller.isParked(overtaken.join()));

        CompletableFuture<Thread> next = pool.submit(Thread::currentThread);
        until(() -> {
            pool.execute(NOTHING);
            return next.isDone();
        });

        assertThat(next.join()).isSameInstanceAs(overtaken.join());
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void theTasksThatABlockedWorkerSubmittedRunOnOthers(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4).queueOrder(order));
        Hold hold = rig.hold();

        pool.execute(() -> {
            for (int i = 0; i < 3; i++) {
                pool.execute(hold);
            }
            hold.run();
        });

        hold.awaitEntered(4);
        assertThat(hold.threads()).containsNoDuplicates();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aWorkerTakesNoBatchThatOthersCouldNotReach(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueOrder(order));
        pool.pause();
        pool.execute(rig.hold());
        for (int i = 0; i < 2_000; i++) {
            pool.execute(NOTHING);
        }

        pool.resume();

        until(() -> pool.stats().succeeded() == 2_000);
    }

    @ParameterizedTest
    @EnumSource(Growth.class)
    void aTaskThatRacesWithTheLastWorkerRetiringStillRuns(Growth growth) {
        ThreadPool pool =
                rig.pool(PoolSpec.io("p").threads(0, 1).keepAlive(Duration.ZERO).growth(growth));

        for (int i = 0; i < 500; i++) {
            assertThat(resultOf(pool.submit(NOTHING, i))).isEqualTo(i);
            long end = System.nanoTime() + i % 50 * 1_000L;
            while (System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
        }
    }

    /** The operating system frees a buried task now and then, by descheduling the worker, but not round after round. */
    @Test
    @Timeout(60)
    void aTaskUnderAStreamOfTinyOnesInADequeIsStolenEvenAfterABurst() {
        ThreadPool pool = rig.pool(PoolSpec.workStealing("p").threads(2, 2).queueCapacity(Integer.MAX_VALUE));
        for (int round = 0; round < 200; round++) {
            CompletableFuture<Boolean> buried = new CompletableFuture<>();
            // Enough for the workers to get in each other's way, so that one steps aside.
            for (int i = 0; i < 50_000; i++) {
                pool.execute(NOTHING);
            }
            pool.execute(() -> {
                pool.execute(() -> buried.complete(true));
                repeatUntil(buried, pool);
            });

            assertThat(resultOf(buried)).isTrue();
        }
    }

    @Test
    void anEagerPoolPrefersAnIdleWorkerToANewOne() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(4, 8));

        for (int i = 0; i < 20; i++) {
            pool.execute(NOTHING);
            rig.settle();
        }

        assertThat(pool.stats().largestThreads()).isEqualTo(1);
    }

    @Test
    void afterASpikeThePoolShrinksToItsCore() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(2, 8).keepAlive(Duration.ofMillis(5)));
        Hold spike = rig.occupy(pool);

        spike.release();

        until(() -> spike.threads().stream().filter(Thread::isAlive).count() <= 2);
        assertThat(pool.stats().threads()).isEqualTo(2);
        assertThat(pool.stats().largestThreads()).isEqualTo(8);
    }

    @Test
    void thePoolShrinksAlsoUnderLightTraffic() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(1, 8).keepAlive(Duration.ofMillis(200)));
        rig.occupy(pool).release();

        // A task at least every 5 ms would keep all eight alive if they took turns.
        until(() -> {
            resultOf(pool.submit(NOTHING));
            return pool.stats().threads() <= 2;
        });
    }

    @Test
    void aThreadStaysForItsWholeKeepAliveTime() throws Exception {
        Duration keepAlive = Duration.ofMillis(30);
        ThreadPool pool = rig.pool(PoolSpec.single("p").keepAlive(keepAlive).coreThreadsTimeOut(true));
        Hold hold = rig.occupy(pool);
        long start = System.nanoTime();

        hold.release();
        hold.threads().get(0).join();

        assertThat(System.nanoTime() - start).isAtLeast(keepAlive.toNanos());
        assertThat(resultOf(pool.submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void anIdleBobbinKeepsOnlyThreadsThatSleepUntilWoken() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        ThreadPool pool = rig.single();

        resultOf(pool.schedule(NOTHING, 1, MILLISECONDS));

        until(() -> Rig.threadsSince(before).stream()
                .allMatch(thread -> thread.isDaemon() && thread.getState() == Thread.State.WAITING));
    }

    private static void repeatUntil(CompletableFuture<?> done, ThreadPool pool) {
        if (!done.isDone()) {
            pool.execute(() -> repeatUntil(done, pool));
        }
    }
}
