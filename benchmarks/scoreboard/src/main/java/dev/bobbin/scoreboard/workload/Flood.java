package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tally;
import dev.bobbin.scoreboard.harness.Tasks;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Producers send tiny tasks as fast as they can, in runs of varying length, and then wait for the last to finish.
 *
 * <p>No queue ever fills: before a run, a producer reserves it in a window that all of them share, and if the window is
 * full it sleeps until the pool has worked off its backlog. That costs one atomic addition a run while the pool keeps
 * up, and it holds for unbounded competitors too.
 */
@State(Scope.Benchmark)
public class Flood {
    private static final int WINDOW = Competitor.CAPACITY * 9 / 10;
    private static final long FLOOD_NANOS = 24_000_000;

    @Param("1")
    public int producers;

    @Param("false")
    public boolean throwing;

    /** Off only for a competitor that makes producers wait by itself. */
    @Param("true")
    public boolean windowed;

    private final AtomicLong reserved = new AtomicLong();
    private Executor executor;
    private Tally finished;
    private Runnable[] bodies;
    private ExecutorService producerThreads;

    @Setup
    public void start(Stage stage) {
        executor = stage.competitor.executor();
        finished = throwing ? stage.plannedFailures : new Tally();
        bodies = throwing ? throwingBodies() : countingBodies(finished, producers);
        producerThreads = Executors.newFixedThreadPool(producers);
    }

    @TearDown
    public void stop() {
        producerThreads.shutdown();
    }

    @Benchmark
    public void run(Tasks done) throws ExecutionException, InterruptedException {
        long deadline = System.nanoTime() + FLOOD_NANOS;
        Callable<Long> producer = () -> produce(deadline);
        for (Future<Long> sent : producerThreads.invokeAll(Collections.nCopies(producers, producer))) {
            done.tasks += sent.get();
        }
        awaitBacklog();
        finished.await(reserved.get());
    }

    private long produce(long deadline) throws InterruptedException {
        Sizes sizes = new Sizes();
        long seenFinished = 0;
        long sent = 0;
        do {
            int length = sizes.between(100, 1_000);
            long end = reserved.addAndGet(length);
            if (windowed && end - seenFinished > WINDOW) {
                while (end - (seenFinished = finished.sum()) > WINDOW) {
                    awaitBacklog();
                }
            }
            send(executor, bodies, length);
            sent += length;
        } while (System.nanoTime() - deadline < 0);
        return sent;
    }

    private static void send(Executor executor, Runnable[] bodies, int length) {
        for (int i = 0; i < length; i++) {
            executor.execute(bodies[i & 3]);
        }
    }

    private void awaitBacklog() throws InterruptedException {
        CountDownLatch reached = new CountDownLatch(1);
        executor.execute(reached::countDown);
        reached.await();
    }

    /** Four classes of task, so that the call in a worker's loop stays a real one. */
    private static Runnable[] countingBodies(Tally finished, int n) {
        int answer = Work.answer(n);
        return new Runnable[] {
            finished::increment,
            () -> finished.increment(),
            () -> {
                Check.equal(answer, Work.answer(n), "Result");
                finished.increment();
            },
            () -> {
                Blackhole.consumeCPU(1);
                finished.increment();
            }
        };
    }

    private static Runnable[] throwingBodies() {
        return new Runnable[] {Flood::fail, () -> fail(), () -> fail(), () -> fail()};
    }

    private static void fail() {
        throw Stage.PLANNED_FAILURE;
    }
}
