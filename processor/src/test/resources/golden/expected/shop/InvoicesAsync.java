package shop;

import dev.bobbin.Policy;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.dispatch.FutureCall;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.StageCall;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import javax.inject.Inject;

/**
 * Calls the asynchronous methods of {@link Invoices} on their pools.
 */
@Generated("shop.Invoices")
public final class InvoicesAsync {
    private final Invoices target;

    private final Route archiveRoute;

    private final Route countRoute;

    private final Route renderRoute;

    private final Route searchRoute;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public InvoicesAsync(Invoices target, @PoolName("cpu") ThreadPool cpuPool,
            @PoolName("db-read") ThreadPool dbReadPool, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        this.archiveRoute = Route.of(ioPool, "Invoices.archive", Policy.POOL_DEFAULT);
        this.countRoute = Route.of(cpuPool, "Invoices.count", Policy.POOL_DEFAULT);
        this.renderRoute = Route.of(ioPool, "Invoices.render", Policy.CALLER_RUNS);
        this.searchRoute = Route.of(dbReadPool, "Invoices.search", Policy.POOL_DEFAULT)
                .withPriority(5)
                .withTimeout(Duration.ofMillis(250));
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
        archiveRoute.execute(new ArchiveCall(target, customer, pdf), customer);
    }

    /**
     * Calls {@link Invoices#count()} asynchronously.
     */
    CompletableFuture<Integer> count() {
        return countRoute.submit(new CountCall(target));
    }

    /**
     * Calls {@link Invoices#render(long)} asynchronously.
     */
    public CompletableFuture<Invoices.Pdf> render(long id) {
        return renderRoute.submit(new RenderCall(target, id));
    }

    /**
     * Calls {@link Invoices#search(String)} asynchronously.
     */
    public CompletableFuture<List<String>> search(String text) {
        return searchRoute.submit(new SearchCall(target, text));
    }

    @SuppressWarnings("NullAway")
    private static final class ArchiveCall extends Call<Void> {
        private Invoices target;

        private String customer;

        private Invoices.Pdf pdf;

        ArchiveCall(Invoices target, String customer, Invoices.Pdf pdf) {
            this.target = target;
            this.customer = customer;
            this.pdf = pdf;
        }

        @Override
        protected Void invoke() throws Throwable {
            target.archive(customer, pdf);
            return null;
        }

        @Override
        protected void forget() {
            target = null;
            customer = null;
            pdf = null;
        }
    }

    @SuppressWarnings("NullAway")
    private static final class CountCall extends FutureCall<Integer> {
        private Invoices target;

        CountCall(Invoices target) {
            this.target = target;
        }

        @Override
        protected Future<? extends Integer> start() throws Throwable {
            return target.count();
        }

        @Override
        protected void forget() {
            target = null;
        }
    }

    @SuppressWarnings("NullAway")
    private static final class RenderCall extends Call<Invoices.Pdf> {
        private Invoices target;

        private long id;

        RenderCall(Invoices target, long id) {
            this.target = target;
            this.id = id;
        }

        @Override
        protected Invoices.Pdf invoke() throws Throwable {
            return target.render(id);
        }

        @Override
        protected void forget() {
            target = null;
        }
    }

    @SuppressWarnings("NullAway")
    private static final class SearchCall extends StageCall<List<String>> {
        private Invoices target;

        private String text;

        SearchCall(Invoices target, String text) {
            this.target = target;
            this.text = text;
        }

        @Override
        protected CompletionStage<? extends List<String>> start() throws Throwable {
            return target.search(text);
        }

        @Override
        protected void forget() {
            target = null;
            text = null;
        }
    }
}
