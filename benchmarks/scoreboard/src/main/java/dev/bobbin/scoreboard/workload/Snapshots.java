package dev.bobbin.scoreboard.workload;

import dev.bobbin.Async;
import dev.bobbin.Limit;
import dev.bobbin.OrderedBy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import dev.bobbin.snapshot.WaitGroup;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One snapshot of a Bobbin in which a million calls wait. */
@State(Scope.Benchmark)
public class Snapshots {
    private static final int WAITING = 1_000_000;

    @Param("worker")
    public String waitingFor;

    private Bobbin bobbin;

    @Setup
    public void fill(Trial trial) {
        bobbin = Bobbin.builder()
                .pool(PoolSpec.fixed("io", trial.threads).queueCapacity(Integer.MAX_VALUE))
                .shutdownHook(false)
                .build();
        bobbin.pool("io").pause();
        Snapshots_ServiceAsync service = Snapshots_ServiceAsync.create(new Service(), bobbin);
        for (int n = 0; n < WAITING; n++) {
            CompletableFuture<?> unused = switch (waitingFor) {
                case "key" -> service.keyed(n / 2);
                case "limit" -> service.limited(n);
                default -> service.plain(n);
            };
        }
    }

    @TearDown
    public void stop() {
        bobbin.pool("io").shutdownNow();
        bobbin.close();
    }

    @Benchmark
    public void run(Tasks done) {
        long waiting = bobbin.snapshot().pools().stream()
                .flatMap(pool -> pool.waiting().stream())
                .mapToLong(WaitGroup::count)
                .sum();
        if (waiting != WAITING) {
            throw new IllegalStateException("The snapshot has " + waiting + " waiting calls");
        }
        done.tasks++;
    }

    static class Service {
        @Async
        int plain(int n) {
            return n;
        }

        @Async
        int keyed(@OrderedBy Integer key) {
            return key;
        }

        @Async
        @Limit(concurrent = 1)
        int limited(int n) {
            return n;
        }
    }
}
