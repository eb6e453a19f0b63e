package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.DurableOptions;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Jobs;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.util.Objects;
import javax.inject.Inject;

/**
 * Runs the scheduled methods of {@link Receipts}.
 */
@Generated("shop.Receipts")
public final class ReceiptsSchedule implements AutoCloseable {
    private final Receipts target;

    private final Jobs jobs;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public ReceiptsSchedule(Receipts target, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        this.jobs = new Jobs(this.target);
        Dispatcher methods = new Methods();
        jobs.add(new RouteBuilder(ioPool, "shop", "Receipts", "sweep")
                .cron("0 3 * * *")
                .toDurable(methods, 0, new DurableOptions()
                        .name("shop.Receipts.purge")));
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static ReceiptsSchedule create(Receipts target, Bobbin bobbin) {
        return new ReceiptsSchedule(target, bobbin.pool("io"));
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
                case 0 -> {
                    target.sweep();
                    yield null;
                }
                default -> throw new AssertionError(id);
            };
        }
    }
}
