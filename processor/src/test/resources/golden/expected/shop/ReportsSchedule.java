package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Jobs;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.time.Duration;
import java.util.Objects;
import javax.inject.Inject;
import javax.inject.Singleton;

/**
 * Runs the scheduled methods of {@link Reports}.
 */
@Generated("shop.Reports")
@Singleton
public final class ReportsSchedule implements AutoCloseable {
    private final Reports target;

    private final Jobs jobs;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public ReportsSchedule(Reports target, @PoolName("cpu") ThreadPool cpuPool,
            @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        cpuPool = RouteBuilder.poolNamed("cpu", cpuPool);
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        this.jobs = new Jobs(this.target);
        Dispatcher methods = new Methods();
        jobs.add(new RouteBuilder(cpuPool, "shop", "Reports", "compact")
                .fixedDelay(Duration.ofMillis(1500))
                .returnsStage()
                .to(methods, 0));
        jobs.add(new RouteBuilder(ioPool, "shop", "Reports", "publish")
                .cron("0 9 * * MON-FRI")
                .zone("Europe/Paris")
                .timeout(Duration.ofMinutes(10))
                .retry(new RetryOptions()
                        .delay(Duration.ofMinutes(1)))
                .to(methods, 1));
        jobs.add(new RouteBuilder(ioPool, "shop", "Reports", "refresh")
                .fixedRate(Duration.ofMinutes(5))
                .initialDelay(Duration.ofSeconds(30))
                .to(methods, 2));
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

    @SuppressWarnings("NullAway")
    private final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws
                Throwable {
            return switch (id) {
                case 0 -> target.compact();
                case 1 -> {
                    target.publish();
                    yield null;
                }
                case 2 -> {
                    target.refresh();
                    yield null;
                }
                default -> throw new AssertionError(id);
            };
        }
    }
}
