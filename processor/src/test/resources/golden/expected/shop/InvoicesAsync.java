package shop;

import dev.bobbin.Policy;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Endpoint;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Route;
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

    private final Endpoint archiveEndpoint;

    private final Endpoint countEndpoint;

    private final Route discountRoute;

    private final Endpoint renderEndpoint;

    private final Endpoint searchEndpoint;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public InvoicesAsync(Invoices target, @PoolName("cpu") ThreadPool cpuPool,
            @PoolName("db-read") ThreadPool dbReadPool, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        Dispatcher methods = new Methods();
        this.archiveEndpoint = Route.of(ioPool, "Invoices.archive").to(methods, 0);
        this.countEndpoint = Route.of(cpuPool, "Invoices.count").to(methods, 1);
        this.discountRoute = Route.of(cpuPool, "Invoices.discount");
        this.renderEndpoint = Route.of(ioPool, "Invoices.render", Policy.CALLER_RUNS)
                .to(methods, 2);
        this.searchEndpoint = Route.of(dbReadPool, "Invoices.search")
                .withPriority(5)
                .withTimeout(Duration.ofMillis(250))
                .toStage(methods, 3);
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
        archiveEndpoint.execute(archiveEndpoint.call(customer, pdf), customer);
    }

    /**
     * Calls {@link Invoices#count()} asynchronously.
     */
    CompletableFuture<Integer> count() {
        return countEndpoint.submit(countEndpoint.call());
    }

    /**
     * Calls {@link Invoices#discount(double)} asynchronously.
     */
    public CompletableFuture<Double> discount(double amount) {
        return discountRoute.submit(new DiscountCall(target, amount));
    }

    /**
     * Calls {@link Invoices#render(long)} asynchronously.
     */
    public CompletableFuture<Invoices.Pdf> render(long id) {
        return renderEndpoint.submit(renderEndpoint.callLong(id));
    }

    /**
     * Calls {@link Invoices#search(String)} asynchronously.
     */
    public CompletableFuture<List<String>> search(String text) {
        return searchEndpoint.submit(searchEndpoint.call(text));
    }

    @SuppressWarnings("NullAway")
    private static final class DiscountCall extends Call<Double> {
        private Invoices target;

        private double amount;

        DiscountCall(Invoices target, double amount) {
            this.target = target;
            this.amount = amount;
        }

        @Override
        protected Double invoke() throws Throwable {
            return target.discount(amount);
        }

        @Override
        protected void forget() {
            target = null;
        }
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
                case 2 -> target.render(m);
                case 3 -> target.search((String) a);
                default -> throw new AssertionError(id);
            };
        }
    }
}
