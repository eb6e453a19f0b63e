package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Trial;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** A lasting backlog of tasks that compute for half a millisecond and then wait for a multiple of that. */
@State(Scope.Benchmark)
public class SelfSizing {
    private static final long COMPUTE_NANOS = 500_000;
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    @Param("10")
    public int ratio;

    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final Semaphore room = new Semaphore(256 * PROCESSORS);
    private final LongAdder finished = new LongAdder();
    private volatile boolean over;

    /** Reads the time per task: in a mixed pool's fifth second, or once a fixed pool has started its threads. */
    @Benchmark
    public void run(Trial trial, Readings readings) throws Exception {
        int formula = PROCESSORS * (1 + ratio);
        Competitor competitor = switch (trial.competitor) {
            case "jdk:N(1+r)" -> Competitor.start("jdk:linked", formula, Throwable::printStackTrace);
            case "jdk:2N(1+r)" -> Competitor.start("jdk:linked", 2 * formula, Throwable::printStackTrace);
            default -> Competitor.start(trial.competitor, trial.threads, Throwable::printStackTrace);
        };
        feed(competitor.executor(), trial.competitor.equals("bobbin:mixed") ? 4_000 : 250);
        long before = finished.sum();
        long start = System.nanoTime();
        feed(competitor.executor(), 1_000);
        readings.add((double) (System.nanoTime() - start) / (finished.sum() - before));
        over = true;
        competitor.owner().close();
    }

    private void feed(Executor pool, long millis) throws InterruptedException {
        long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
        while (System.nanoTime() - end < 0) {
            for (int free = room.drainPermits(); free > 0; free--) {
                pool.execute(this::computeAndWait);
            }
            Thread.sleep(10);
        }
    }

    private void computeAndWait() {
        if (over) {
            return;
        }
        long end = clocks.getCurrentThreadCpuTime() + COMPUTE_NANOS;
        while (clocks.getCurrentThreadCpuTime() < end) {
            Blackhole.consumeCPU(2_000);
        }
        LongTasks.block(ratio * COMPUTE_NANOS);
        finished.increment();
        room.release();
    }
}
