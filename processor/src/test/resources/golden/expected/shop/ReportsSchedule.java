package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Jobs;
import java.time.Duration;
import java.util.Objects;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * Runs the scheduled methods of {@link Reports}.
 */
@Generated("shop.Reports")
@SuppressWarnings("FutureReturnValueIgnored")
@Singleton
public final class ReportsSchedule implements AutoCloseable {
    private final Jobs jobs = new Jobs();

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public ReportsSchedule(Reports target, @PoolName("cpu") ThreadPool cpuPool,
            @PoolName("io") ThreadPool ioPool) {
        Reports service = Objects.requireNonNull(target, "target");
        jobs.fixedDelay(cpuPool, "Reports.compact", Duration.ZERO, Duration.ofMillis(1500),
                () -> service.compact());
        jobs.cron(ioPool, "Reports.publish", Duration.ZERO, "0 9 * * MON-FRI", "Europe/Paris",
                () -> {
            service.publish();
            return null;
        });
        jobs.fixedRate(ioPool, "Reports.refresh", Duration.ofSeconds(30), Duration.ofMinutes(5),
                () -> {
            service.refresh();
            return null;
        });
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static ReportsSchedule create(Reports target, Bobbin bobbin) {
        return new ReportsSchedule(target, bobbin.pool("cpu"), bobbin.pool("io"));
    }

    /**
     * Begins the jobs, once however often it is called.
     */
    public void start() {
        jobs.start();
    }

    /**
     * Stops the jobs.
     */
    @Override
    public void close() {
        jobs.close();
    }
}
