package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.pool.ThreadPool.State;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.ChildJvm;
import dev.bobbin.runtime.rig.FlakyThreads;
import dev.bobbin.runtime.rig.FlakyThreads.Fault;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The classic demonstrations of how thread pools behave, on clocks that the tests move. samples/tour shows them. */
class ExperimentsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final AtomicInteger ran = new AtomicInteger();

    @Test
    void queueFirstGrowsOnlyOnceTheQueueIsFull() {
        ThreadPool pool =
                rig.pool(PoolSpec.io("p").threads(2, 5).queueCapacity(10).growth(Growth.QUEUE_FIRST));
        Seconds clock = new Seconds(pool);
        List<Integer> threads = new ArrayList<>(List.of(pool.stats().threads()));

        for (int task = 1; task <= 17; task++) {
            clock.tick();
            clock.execute(10);
            threads.add(pool.stats().threads());
        }
        clock.tick();

        assertThat(threads)
                .containsExactly(0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5)
                .inOrder();
        assertThat(assertThrows(RejectedExecutionException.class, () -> clock.execute(10)))
                .hasMessageThat()
                .containsMatch("active=5, queued=10, .*succeeded=2,");
        clock.runToTheEnd();
    }

    @Test
    void eagerGrowsFirstAndCoreThreadsTimeOut() {
        ThreadPool pool = rig.pool(PoolSpec.io("p")
                .threads(2, 5)
                .queueCapacity(10)
                .policy(Policy.BLOCK)
                .keepAlive(Duration.ofMillis(5))
                .coreThreadsTimeOut(true));
        Seconds clock = new Seconds(pool);

        for (int task = 1; task <= 20; task++) {
            clock.tick();
            clock.execute(10);
            assertThat(pool.stats().threads()).isEqualTo(Math.min(task, 5));
        }

        List<Integer> ends = clock.runToTheEnd();
        assertThat(ends).hasSize(20);
        assertThat(ends.get(19)).isEqualTo(45);
        until(() -> pool.stats().threads() == 0);
    }

    @Test
    void tomcatsPoolBlocksForAMomentInsteadOfRejecting() {
        ThreadPool pool = rig.pool(
                PoolSpec.io("p").threads(2, 5).queueCapacity(5).prestart(true).policy(Policy.BLOCK));
        assertThat(pool.stats().threads()).isEqualTo(2);
        Seconds clock = new Seconds(pool);
        for (int i = 0; i < 10; i++) {
            clock.execute(1);
        }
        Caller<?> instant = Caller.run(() -> IntStream.range(0, 10).forEach(i -> pool.execute(NOTHING)))
                .blocked();

        assertThat(clock.runToTheEnd()).containsExactly(1, 1, 1, 1, 1, 2, 2, 2, 2, 2);

        resultOf(instant);
        until(() -> pool.stats().succeeded() == 20);
        assertThat(pool.stats().rejected()).isEqualTo(0);
    }

    @Test
    void aShutDownPoolCanBePausedAndResumed() throws Exception {
        ThreadPool pool = rig.single();
        Seconds clock = new Seconds(pool);
        for (int i = 0; i < 5; i++) {
            clock.execute(1);
        }
        pool.shutdown();

        clock.tick();
        pool.pause();
        IntStream.range(0, 3).forEach(second -> clock.tick());
        pool.resume();

        assertThat(clock.runToTheEnd()).containsExactly(1, 2, 5, 6, 7).inOrder();
        untilTerminated(pool);
    }

    @ParameterizedTest
    @CsvSource({"true,100,1000,11", "false,100,999,5", "true,200,999,5", "true,200,1000,6"})
    void aRateCountsFromEachStartAndADelayFromEachEnd(boolean fixedRate, long body, long cancelledAt, int runs) {
        ManualTime time = new ManualTime();
        ThreadPool pool = rig.pool(rig.builder().customize(time), PoolSpec.single("p"));
        Runnable task = () -> {
            ran.incrementAndGet();
            time.spend(Duration.ofMillis(body));
        };
        Future<?> series = fixedRate
                ? pool.scheduleAtFixedRate(task, 0, 100, MILLISECONDS)
                : pool.scheduleWithFixedDelay(task, 0, 100, MILLISECONDS);

        time.advance(Duration.ofMillis(cancelledAt));
        series.cancel(false);
        time.advance(Duration.ofHours(1));

        assertThat(ran.get()).isEqualTo(runs);
    }

    @Test
    void aBodyThatOutlastsItsPeriodDoesNotOverlapItselfThoughThreadsAreFree() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        Hold hold = rig.hold();
        pool.scheduleAtFixedRate(hold, 0, 1, MILLISECONDS);
        hold.awaitEntered(1);

        resultOf(pool.schedule(NOTHING, 10, MILLISECONDS));

        assertThat(hold.threads()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"FIFO", "WORK_STEALING"})
    void tenMillionSubmissionsCountExactly(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.workStealing("p").queueOrder(order).queueCapacity(Integer.MAX_VALUE));
        Callable<Integer> increment = ran::incrementAndGet;

        for (int i = 1; i <= 10_000_000; i++) {
            CompletableFuture<Integer> future = pool.submit(increment);
            if (i % 500_000 == 0) {
                // Keeps the backlog within a small heap when the workers get little of the machine.
                resultOf(future);
            }
        }
        rig.settle();

        assertThat(ran.get()).isEqualTo(10_000_000);
        assertThat(pool.stats().succeeded()).isEqualTo(10_000_000);
    }

    @Test
    void theFifthOfTenTasksThrows() throws Exception {
        ThreadPool pool = rig.single();
        RuntimeException failure = new IllegalStateException();
        List<Thread> threads = new CopyOnWriteArrayList<>();
        List<Runnable> tasks = IntStream.rangeClosed(1, 10)
                .<Runnable>mapToObj(number -> () -> {
                    threads.add(Thread.currentThread());
                    if (number == 5) {
                        throw failure;
                    }
                })
                .toList();

        tasks.forEach(pool::execute);
        List<? extends CompletableFuture<?>> futures =
                tasks.stream().map(pool::submit).toList();
        rig.settle();

        assertThat(rig.causes()).containsExactly(failure);
        assertThat(threads).isEqualTo(Collections.nCopies(20, threads.get(0)));
        assertThat(futures.stream()
                        .filter(CompletableFuture::isCompletedExceptionally)
                        .toList())
                .containsExactly(futures.get(4));
    }

    @Test
    void aHundredThousandFailuresCostOneThreadAndAShortLog() {
        FlakyThreads threads = new FlakyThreads();
        ThreadPool pool = rig.pool(
                Bobbin.builder(), PoolSpec.single("p").threadFactory(threads).queueCapacity(100_000));
        Runnable failing = throwing(new IllegalStateException());

        for (int i = 0; i < 100_000; i++) {
            pool.execute(failing);
        }
        rig.close();

        assertThat(threads.made()).isEqualTo(1);
        assertThat(rig.log().messages().size()).isLessThan(50);
        assertThat(rig.log().failuresAccountedFor()).isEqualTo(100_000);
    }

    @Test
    void aFullPoolRunsOnTheCallerAndThenPassesThroughItsStates() throws Exception {
        List<State> states = new CopyOnWriteArrayList<>();
        PoolListener listener = new PoolListener() {
            @Override
            public void onTermination(ThreadPool pool) {
                states.add(pool.state());
            }
        };
        ThreadPool pool = rig.pool(
                rig.builder().listener(listener),
                PoolSpec.fixed("p", 5).queueCapacity(1_000).policy(Policy.CALLER_RUNS));
        Hold hold = rig.deafHold();
        for (int i = 0; i < 1_005; i++) {
            pool.execute(hold);
        }
        hold.awaitEntered(5);

        assertThat(pool.submit(Thread::currentThread).getNow(null)).isSameInstanceAs(Thread.currentThread());
        states.add(pool.state());
        pool.shutdown();
        assertThat(pool.awaitTermination(1, MILLISECONDS)).isFalse();
        states.add(pool.state());
        assertThat(pool.shutdownNow()).hasSize(1_000);
        states.add(pool.state());
        hold.release();
        untilTerminated(pool);
        states.add(pool.state());

        assertThat(states).containsExactlyElementsIn(State.values()).inOrder();
    }

    @Test
    void aFastProducerOnASmallHeapIsRejectedInsteadOfRunningOutOfMemory(@TempDir Path folder) throws Exception {
        try (ChildJvm child = new ChildJvm(folder, FastProducer.class)) {
            assertThat(child.awaitExit()).isEqualTo(0);
            assertThat(child.errors()).doesNotContain("OutOfMemoryError");
            assertThat(child.lines())
                    .containsExactly(
                            "rejected " + (100_000 - 10_000 - PoolSpec.io("io").maxThreads()));
        }
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aPoolRecoversWithItsThreadFactory(Fault fault) throws Exception {
        FlakyThreads threads = new FlakyThreads();
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3).threadFactory(threads));
        threads.fail(fault);
        List<CompletableFuture<Integer>> rejected = new CopyOnWriteArrayList<>();

        Caller.together(
                3,
                () -> IntStream.range(0, 20)
                        .forEach(i -> rejected.add(route(pool).submit(call(ran::incrementAndGet)))));
        rejected.forEach(future -> assertThat(failureOf(future)).isInstanceOf(RejectedExecutionException.class));
        threads.recover();
        rig.occupy(pool).release();
        rig.settle();

        PoolStats stats = pool.stats();
        assertThat(List.of(stats.submitted(), stats.rejected(), stats.succeeded()))
                .containsExactly(63L, 60L, 3L)
                .inOrder();
        assertThat(stats.threads()).isEqualTo(3);
        assertThat(ran.get()).isEqualTo(0);
    }

    @Test
    void everyWorkerJoinsATaskOfItsOwnPool() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        CyclicBarrier allBusy = new CyclicBarrier(4);
        Callable<Integer> joining = () -> {
            allBusy.await();
            return pool.submit(ran::incrementAndGet).join();
        };

        assertThat(resultOf(Futures.all(
                        Stream.generate(() -> pool.submit(joining)).limit(4).toList())))
                .containsExactly(1, 2, 3, 4);
    }

    /** Offers 100 MB of tasks to the default pool, whose workers are all held. */
    static final class FastProducer {
        private FastProducer() {}

        public static void main(String[] args) {
            CompletableFuture<Integer> produced = new CompletableFuture<>();
            try (Bobbin bobbin = Bobbin.create()) {
                for (int i = 0; i < 100_000; i++) {
                    byte[] payload = new byte[1_000];
                    try {
                        bobbin.pool("io").execute(() -> payload[produced.join()]++);
                    } catch (RejectedExecutionException expected) {
                        // The pool counts it.
                    }
                }
                produced.complete(0);
                System.out.println("rejected " + bobbin.pool("io").stats().rejected());
            }
        }
    }
}
