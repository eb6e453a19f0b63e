package shop;

import dev.bobbin.Policy;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javax.inject.Inject;

/**
 * Calls the asynchronous methods of {@link Invoices} on their pools.
 */
@Generated("shop.Invoices")
public final class InvoicesAsync {
    private final Invoices target;

    private final Route archiveRoute;

    private final Route countRoute;

    private final Route discountRoute;

    private final Route renderRoute;

    private final Route searchRoute;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public InvoicesAsync(Invoices target, @PoolName("cpu") ThreadPool cpuPool,
            @PoolName("db-read") ThreadPool dbReadPool, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        cpuPool = RouteBuilder.poolNamed("cpu", cpuPool);
        dbReadPool = RouteBuilder.poolNamed("db-read", dbReadPool);
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        Dispatcher methods = new Methods();
        this.archiveRoute = new RouteBuilder(ioPool, "shop", "Invoices", "archive")
                .orderedByKey()
                .to(methods, 0);
        this.countRoute = new RouteBuilder(cpuPool, "shop", "Invoices", "count")
                .to(methods, 1);
        this.discountRoute = new RouteBuilder(cpuPool, "shop", "Invoices", "discount")
                .to(methods, 2);
        this.renderRoute = new RouteBuilder(ioPool, "shop", "Invoices", "render")
                .policy(Policy.CALLER_RUNS)
                .to(methods, 3);
        this.searchRoute = new RouteBuilder(dbReadPool, "shop", "Invoices", "search")
                .priority(5)
                .timeout(Duration.ofMillis(250))
                .returnsStage()
                .to(methods, 4);
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static InvoicesAsync create(Invoices target, Bobbin bobbin) {
        return new InvoicesAsync(target, bobbin.pool("cpu"), bobbin.pool("db-read"),
                bobbin.pool("io"));
    }

    /**
     * Calls {@link Invoices#archive(String, Invoices.Pdf)} asynchronously.
     */
    public void archive(String customer, Invoices.Pdf pdf) {
        archiveRoute.executeKeyed(customer, null, 0, 0, customer, pdf, null);
    }

    /**
     * Calls {@link Invoices#count()} asynchronously.
     */
    CompletableFuture<Integer> count() {
        return countRoute.submit(0, null);
    }

    /**
     * Calls {@link Invoices#discount(double)} asynchronously.
     */
    public CompletableFuture<Double> discount(double amount) {
        return discountRoute.submit(Double.doubleToRawLongBits(amount), null);
    }

    /**
     * Calls {@link Invoices#render(long)} asynchronously.
     */
    public CompletableFuture<Invoices.Pdf> render(long id) {
        return renderRoute.submit(id, null);
    }

    /**
     * Calls {@link Invoices#search(String)} asynchronously.
     */
    public CompletableFuture<List<String>> search(String text) {
        return searchRoute.submit(0, text);
    }

    @SuppressWarnings("NullAway")
    private final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws
                Throwable {
            return switch (id) {
                case 0 -> {
                    target.archive((String) a, (Invoices.Pdf) b);
                    yield null;
                }
                case 1 -> await(target.count());
                case 2 -> target.discount(Double.longBitsToDouble(m));
                case 3 -> target.render(m);
                case 4 -> target.search((String) a);
                default -> throw new AssertionError(id);
            };
        }
    }
}
