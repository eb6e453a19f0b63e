package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Tasks long enough that the executor should not matter. */
@State(Scope.Benchmark)
public class LongTasks {
    /** A fixed amount of work, about 10 µs of it at 3 GHz, because a time would pass on a preempted thread too. */
    private static final long COMPUTE_TOKENS = 5_000;

    private final Sizes sizes = new Sizes();

    @Benchmark
    public void computing(Stage stage, Tasks done) throws InterruptedException {
        run(stage, done, sizes.between(500, 1_500), () -> Blackhole.consumeCPU(COMPUTE_TOKENS));
    }

    @Benchmark
    public void blocking(Stage stage, Trial trial, Tasks done) throws InterruptedException {
        run(stage, done, trial.threads * sizes.between(8, 16), () -> block(1_000_000));
    }

    /** Sleeps for the whole time, even if a pool has left this thread a permit. */
    static void block(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    private static void run(Stage stage, Tasks done, int size, Runnable body) throws InterruptedException {
        CountDownLatch finished = new CountDownLatch(size);
        Runnable task = () -> {
            body.run();
            finished.countDown();
        };
        for (int i = 0; i < size; i++) {
            stage.competitor.executor().execute(task);
        }
        finished.await();
        done.tasks += size;
    }
}
