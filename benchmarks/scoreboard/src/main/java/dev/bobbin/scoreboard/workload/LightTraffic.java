package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tally;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One task at a time, with pauses in which the pool goes idle. */
@State(Scope.Benchmark)
public class LightTraffic {
    private static final int TASKS = 49;
    private static final long MILLISECOND = 1_000_000;

    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final Sizes sizes = new Sizes();
    private final Tally finished = new Tally();
    private final Runnable counting = finished::increment;
    private long sent;
    private Executor executor;
    private Batches batches;

    /** Light traffic alone would leave the code interpreted for minutes. */
    @Setup
    public void compile(Stage stage) throws ExecutionException, InterruptedException {
        executor = stage.competitor.executor();
        batches = new Batches(stage.competitor, "call");
        for (int i = 0; i < 10_000; i++) {
            execute();
            batches.run(1);
        }
    }

    /** Reads the median time from {@code execute} to the first line of the task. */
    @Benchmark
    public void startDelay(Readings readings) throws InterruptedException {
        long[] delays = new long[TASKS];
        for (int i = 0; i < TASKS; i++) {
            LongTasks.block(sizes.between(200_000, 800_000));
            Stopwatch task = new Stopwatch();
            long start = System.nanoTime();
            executor.execute(task);
            task.ran.await();
            delays[i] = task.startedAt - start;
        }
        Arrays.sort(delays);
        readings.add((double) delays[TASKS / 2]);
    }

    @Benchmark
    public void cpuPerTask(Readings readings) throws Exception {
        readings.add(cpuPerStep(this::execute));
        finished.await(sent);
    }

    @Benchmark
    public void cpuPerCall(Readings readings) throws Exception {
        readings.add(cpuPerStep(() -> batches.run(1)));
    }

    private void execute() {
        executor.execute(counting);
        sent++;
    }

    /** CPU time of all other threads, and of this one inside the step: its own sleeping is no competitor's cost. */
    private double cpuPerStep(Step step) throws Exception {
        long cpu = -cpuOfOtherThreads();
        long start = System.nanoTime();
        for (int i = 1; i <= TASKS; i++) {
            cpu -= clocks.getCurrentThreadCpuTime();
            step.run();
            cpu += clocks.getCurrentThreadCpuTime();
            LongTasks.block(start + i * MILLISECOND - System.nanoTime());
        }
        return (double) (cpu + cpuOfOtherThreads()) / TASKS;
    }

    private long cpuOfOtherThreads() {
        long self = Thread.currentThread().getId();
        return Arrays.stream(clocks.getAllThreadIds())
                .filter(id -> id != self)
                .map(id -> Math.max(0, clocks.getThreadCpuTime(id)))
                .sum();
    }

    private interface Step {
        void run() throws Exception;
    }

    private static final class Stopwatch implements Runnable {
        final CountDownLatch ran = new CountDownLatch(1);
        long startedAt;

        @Override
        public void run() {
            startedAt = System.nanoTime();
            ran.countDown();
        }
    }
}
