package dev.bobbin.stress;

import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.stress.Calls.Call;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Stands in for a generated facade, with real routes to a method whose one argument is the body to run. */
public final class Route {
    private static final Dispatcher METHODS = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Exception {
            return ((Callable<?>) a).call();
        }
    };

    private final Supplier<RouteBuilder> declaration;
    private final dev.bobbin.runtime.dispatch.Route plain;
    private final dev.bobbin.runtime.dispatch.Route staged;

    private Route(Supplier<RouteBuilder> declaration) {
        this.declaration = declaration;
        // Only the keyed ways of sending look at the key, so one route serves calls with and without.
        this.plain = declaration.get().orderedByKey().to(METHODS, 0);
        this.staged = declaration.get().orderedByKey().returnsStage().to(METHODS, 0);
    }

    /** Returns the route of a method with a name such as {@code Invoices.render}. */
    public static Route of(ThreadPool pool, String method, Policy policy) {
        int dot = method.lastIndexOf('.');
        return new Route(
                () -> new RouteBuilder(pool, "", method.substring(0, dot), method.substring(dot + 1)).policy(policy));
    }

    /** Returns a route whose declaration says more. */
    public Route with(UnaryOperator<RouteBuilder> more) {
        return new Route(() -> more.apply(declaration.get()));
    }

    public Route withPriority(int priority) {
        return with(method -> method.priority(priority));
    }

    public Route withTimeout(Duration timeout) {
        return with(method -> method.timeout(timeout));
    }

    public <T> CompletableFuture<T> submit(Call<T> call) {
        return routeOf(call).submit(0, call.body());
    }

    public <T> CompletableFuture<T> submit(Call<T> call, Object key) {
        return routeOf(call).submitKeyed(key, null, 0, 0, call.body(), null, null);
    }

    public void execute(Call<?> call) {
        routeOf(call).execute(0, call.body());
    }

    public void execute(Call<?> call, Object key) {
        routeOf(call).executeKeyed(key, null, 0, 0, call.body(), null, null);
    }

    private dev.bobbin.runtime.dispatch.Route routeOf(Call<?> call) {
        return call.returnsStage() ? staged : plain;
    }
}
