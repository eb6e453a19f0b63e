package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** About a million {@code submit(counter::incrementAndGet)} on an unbounded queue. */
@State(Scope.Benchmark)
public class Million {
    private final Sizes sizes = new Sizes();

    @Benchmark
    public void run(Stage stage, Tasks done) throws ExecutionException, InterruptedException {
        ExecutorService pool = stage.competitor.service();
        AtomicInteger counter = new AtomicInteger();
        int size = sizes.between(800, 1_200) * 1_000;
        for (int sent = 0; sent < size; sent += 1_000) {
            submitThousand(pool, counter);
        }
        pool.submit(() -> {}).get();
        while (counter.get() < size) {
            LockSupport.parkNanos(50_000);
        }
        Check.equal(size, counter.get(), "Counter");
        done.tasks += size;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The counter tells whether the tasks ran.
    private static void submitThousand(ExecutorService pool, AtomicInteger counter) {
        for (int i = 0; i < 1_000; i++) {
            pool.submit(counter::incrementAndGet);
        }
    }
}
