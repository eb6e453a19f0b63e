package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Tasks that arrive at random, 50,000 a second, of which one in 500 blocks for a millisecond. */
@State(Scope.Benchmark)
public class Arrivals {
    private static final int TASKS = 5_000;
    private static final double MEAN_GAP_NANOS = 20_000;

    private static final long NEIGHBOUR_RUNS_NANOS = 3_000_000;
    private static final long NEIGHBOUR_RESTS_NANOS = 20_000_000;

    /** Whether another thread takes a core now and then, as the JIT, a collector or a request does. */
    @Param("false")
    public boolean neighbour;

    private final SplittableRandom random = new SplittableRandom(1);
    private volatile boolean over;

    @Setup
    public void start() {
        if (neighbour) {
            new Thread(this::disturb, "neighbour").start();
        }
    }

    @TearDown
    public void stop() {
        over = true;
    }

    /**
     * Reads the 99th percentile of the wait to start. A wait counts from when the task was due to arrive, so a pool
     * gains nothing by holding up the thread that submits.
     */
    @Benchmark
    public void run(Stage stage, Readings readings) throws InterruptedException {
        Executor pool = stage.competitor.executor();
        CountDownLatch finished = new CountDownLatch(TASKS);
        List<Arrival> arrivals = new ArrayList<>(TASKS);
        long due = System.nanoTime();
        for (int i = 0; i < TASKS; i++) {
            due += Math.round(MEAN_GAP_NANOS * random.nextExponential());
            Arrival arrival = new Arrival(due, random.nextInt(500) == 0, finished);
            arrivals.add(arrival);
            // No sleep is this short.
            spinUntil(due);
            pool.execute(arrival);
        }
        finished.await();
        long[] waits =
                arrivals.stream().mapToLong(arrival -> arrival.waited).sorted().toArray();
        Check.equal(0, Arrays.stream(waits).filter(wait -> wait < 0).count(), "Tasks that never started");
        readings.add((double) waits[TASKS * 99 / 100]);
    }

    private void disturb() {
        while (!over) {
            spinUntil(System.nanoTime() + NEIGHBOUR_RUNS_NANOS);
            LongTasks.block(NEIGHBOUR_RESTS_NANOS);
        }
    }

    private static void spinUntil(long time) {
        while (System.nanoTime() - time < 0) {
            Thread.onSpinWait();
        }
    }

    private static final class Arrival implements Runnable {
        private final long due;
        private final boolean blocks;
        private final CountDownLatch finished;
        long waited = -1;

        Arrival(long due, boolean blocks, CountDownLatch finished) {
            this.due = due;
            this.blocks = blocks;
            this.finished = finished;
        }

        @Override
        public void run() {
            waited = System.nanoTime() - due;
            if (blocks) {
                LongTasks.block(1_000_000);
            }
            finished.countDown();
        }
    }
}
