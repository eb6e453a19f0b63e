package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javax.inject.Inject;

/**
 * Calls the asynchronous methods of {@link Hooks} on their pools.
 */
@Generated("shop.Hooks")
public final class HooksAsync {
    private final Hooks target;

    private final Route addressRoute;

    private final Route deliverRoute;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public HooksAsync(Hooks target, @PoolName("db-read") ThreadPool dbReadPool,
            @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        dbReadPool = RouteBuilder.poolNamed("db-read", dbReadPool);
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        Dispatcher methods = new Methods();
        this.addressRoute = new RouteBuilder(dbReadPool, "shop", "Hooks", "address")
                .batched(new BatchOptions()
                        .on(target)
                        .maxSize(200)
                        .givesMap())
                .to(methods, 0);
        this.deliverRoute = new RouteBuilder(ioPool, "shop", "Hooks", "deliver")
                .timeout(Duration.ofMinutes(5))
                .retry(new RetryOptions()
                        .attempts(5)
                        .delay(Duration.ofMillis(200))
                        .attemptTimeout(Duration.ofSeconds(2))
                        .on(List.of(IOException.class))
                        .recover("park"))
                .circuitBreaker(new BreakerOptions())
                .limit(new LimitOptions()
                        .concurrent(3)
                        .rate("50/s")
                        .queued(1000))
                .orderedByKey()
                .limitedByKey()
                .to(methods, 1);
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static HooksAsync create(Hooks target, Bobbin bobbin) {
        return new HooksAsync(target, bobbin.pool("db-read"), bobbin.pool("io"));
    }

    /**
     * Adds one element to a batch for {@link Hooks#address(List)}.
     */
    public CompletableFuture<URI> address(String customer) {
        return addressRoute.submit(0, customer);
    }

    /**
     * Calls {@link Hooks#deliver(String, long)} asynchronously.
     */
    public CompletableFuture<Boolean> deliver(String customer, long event) {
        return deliverRoute.submitKeyed(customer, customer, event, 0, customer, null, null);
    }

    @SuppressWarnings({
            "NullAway",
            "unchecked"
    })
    private final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws
                Throwable {
            return switch (id) {
                case 0 -> target.address((List<String>) a);
                case 1 -> target.deliver((String) a, m);
                default -> throw new AssertionError(id);
            };
        }

        @Override
        protected Object recover(int id, long m, long n, Object a, Object b, Object c,
                Throwable cause) throws Throwable {
            return switch (id) {
                case 1 -> target.park((String) a, m, cause);
                default -> throw new AssertionError(id);
            };
        }
    }
}
