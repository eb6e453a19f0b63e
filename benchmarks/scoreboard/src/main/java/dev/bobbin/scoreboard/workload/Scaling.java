package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.BobbinService;
import dev.bobbin.scoreboard.competitor.BobbinServiceAsync;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Tally;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Bobbin against itself: the usual number of something, or ten times as many. The figure is per one of them. */
@State(Scope.Benchmark)
public class Scaling {
    private final Tally finished = new Tally();
    private final Runnable counting = finished::increment;
    private final Sizes sizes = new Sizes();
    private int scale;
    private Bobbin bobbin;
    private ThreadPool pool;
    private long sent;

    static int scale(Trial trial) {
        return trial.competitor.equals("bobbin:tenfold") ? 10 : 1;
    }

    @Setup
    public void start(Trial trial) {
        scale = scale(trial);
        bobbin = Bobbin.builder()
                .pool(PoolSpec.fixed("io", trial.threads).queueCapacity(scale * Competitor.CAPACITY))
                .build();
        pool = bobbin.pool("io");
    }

    @TearDown
    public void stop() {
        bobbin.close();
    }

    @Benchmark
    public void backlog(Tasks done) throws InterruptedException {
        int size = scale * Competitor.CAPACITY;
        CountDownLatch last = new CountDownLatch(1);
        pool.pause();
        for (int i = 1; i < size; i++) {
            pool.execute(counting);
        }
        pool.execute(last::countDown);
        pool.resume();
        last.await();
        sent += size - 1;
        finished.await(sent);
        done.tasks += size;
    }

    @Benchmark
    public void timers(Tasks done) {
        Future<?>[] timers = new Future<?>[scale * 10_000];
        for (int i = 0; i < timers.length; i++) {
            timers[i] = pool.schedule(counting, sizes.between(600, 3_600), SECONDS);
        }
        long cancelled =
                Arrays.stream(timers).filter(timer -> timer.cancel(false)).count();
        Check.equal(timers.length, cancelled, "Timers cancelled");
        done.tasks += timers.length;
    }

    /** Two calls for each key, all waiting at once. */
    @Benchmark
    public void keys(Tasks done) {
        BobbinServiceAsync facade = BobbinServiceAsync.create(new BobbinService(), bobbin);
        int keys = scale * 2_000;
        List<CompletableFuture<Integer>> calls = new ArrayList<>(2 * keys);
        pool.pause();
        for (int n = 0; n < 2 * keys; n++) {
            calls.add(facade.keyed(n % keys, n));
        }
        pool.resume();
        for (int n = 0; n < 2 * keys; n++) {
            Check.equal(Work.answer(n), calls.get(n).join(), "Result");
        }
        done.tasks += keys;
    }

    /** Builds a Bobbin, runs a task on each of its pools and closes it. */
    @Benchmark
    public void pools(Tasks done) {
        int pools = scale * 10;
        Bobbin.Builder builder = Bobbin.builder();
        for (int n = 0; n < pools; n++) {
            builder.pool(PoolSpec.single("pool-" + n));
        }
        try (Bobbin many = builder.build()) {
            for (int n = 0; n < pools; n++) {
                int call = n;
                Check.equal(
                        Work.answer(n),
                        many.pool("pool-" + n).submit(() -> Work.answer(call)).join(),
                        "Result");
            }
        }
        done.tasks += pools;
    }
}
