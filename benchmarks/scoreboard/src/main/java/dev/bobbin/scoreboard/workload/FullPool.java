package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tally;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Tasks sent to a pool whose workers are all held and whose queue is full. */
@State(Scope.Benchmark)
public class FullPool {
    private static final int BATCH = 16;

    private final CountDownLatch release = new CountDownLatch(1);
    private final Tally ran = new Tally();
    private final Runnable task = ran::increment;
    private ExecutorService pool;
    private String policy;
    private long sent;
    private long refused;

    @Setup
    public void fill(Trial trial, Stage stage) throws InterruptedException {
        pool = stage.competitor.service();
        policy = trial.competitor.substring(trial.competitor.indexOf(':') + 1);
        CountDownLatch held = new CountDownLatch(trial.threads);
        for (int i = 0; i < trial.threads; i++) {
            pool.execute(() -> hold(held));
        }
        held.await();
        for (int i = 0; i < Competitor.CAPACITY; i++) {
            pool.execute(task);
        }
    }

    /** Takes the stage so that JMH stops it only afterwards. */
    @TearDown
    public void check(Stage stage) throws InterruptedException {
        release.countDown();
        pool.shutdown();
        Check.equal(1, pool.awaitTermination(30, SECONDS) ? 1 : 0, "Pools terminated");
        boolean runsOverflow = policy.equals("caller-runs") || policy.equals("new-thread");
        Check.equal(Competitor.CAPACITY + (runsOverflow ? sent : 0), ran.sum(), "Tasks run");
        Check.equal(policy.equals("abort") ? sent : 0, refused, "Tasks refused");
    }

    @Benchmark
    public void execute(Tasks done) {
        for (int i = 0; i < BATCH; i++) {
            try {
                pool.execute(task);
            } catch (RejectedExecutionException e) {
                refused++;
            }
        }
        sent += BATCH;
        done.tasks += BATCH;
    }

    /** One task at a time, because Bobbin limits its one-off threads. */
    @Benchmark
    public void submitAndWait(Tasks done) throws ExecutionException, InterruptedException {
        pool.submit(task).get();
        sent++;
        done.tasks++;
    }

    private void hold(CountDownLatch held) {
        held.countDown();
        try {
            release.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
