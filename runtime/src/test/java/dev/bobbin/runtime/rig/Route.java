package dev.bobbin.runtime.rig;

import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Jobs;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Stands in for a generated facade. It has a real route for each kind of return type, to a method whose one argument is
 * the body to run.
 */
public final class Route {
    private static final Dispatcher METHODS = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Throwable {
            Object result = ((Callable<?>) a).call();
            return id == 1 ? await((Future<?>) result) : result;
        }
    };

    private final Supplier<RouteBuilder> declaration;
    private final Map<Call.Returns, dev.bobbin.runtime.dispatch.Route> routes = new EnumMap<>(Call.Returns.class);

    private Route(Supplier<RouteBuilder> declaration) {
        this.declaration = declaration;
        // Only the keyed ways of sending look at the key, so one route serves calls with and without.
        routes.put(Call.Returns.VALUE, declaration.get().orderedByKey().to(METHODS, 0));
        routes.put(
                Call.Returns.STAGE,
                declaration.get().orderedByKey().returnsStage().to(METHODS, 0));
        routes.put(Call.Returns.FUTURE, declaration.get().orderedByKey().to(METHODS, 1));
    }

    /** Returns the route of a method with a name such as {@code Invoices.render}. */
    public static Route of(ThreadPool pool, String method, Policy policy) {
        int dot = method.lastIndexOf('.');
        return new Route(
                () -> new RouteBuilder(pool, "", method.substring(0, dot), method.substring(dot + 1)).policy(policy));
    }

    /** Returns a schedule of one job, which is due after {@code initialDelay} and then {@code delay} after each run. */
    public static Jobs job(ThreadPool pool, String method, Duration initialDelay, Duration delay, Callable<?> body) {
        Dispatcher job = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Exception {
                return body.call();
            }
        };
        RouteBuilder declared =
                of(pool, method, Policy.POOL_DEFAULT).declaration.get();
        return new Jobs(job)
                .add(declared.fixedDelay(delay).initialDelay(initialDelay).to(job, 0));
    }

    /** Returns a route whose declaration says more. */
    public Route with(UnaryOperator<RouteBuilder> more) {
        Supplier<RouteBuilder> soFar = declaration;
        return new Route(() -> more.apply(soFar.get()));
    }

    public Route withPriority(int priority) {
        return with(method -> method.priority(priority));
    }

    public Route withTimeout(Duration timeout) {
        return with(method -> method.timeout(timeout));
    }

    public <T> CompletableFuture<T> submit(Call<T> call) {
        return routes.get(call.returns()).submit(0, call.body());
    }

    public <T> CompletableFuture<T> submit(Call<T> call, Object key) {
        return routes.get(call.returns()).submitKeyed(key, null, 0, 0, call.body(), null, null);
    }

    public void execute(Call<?> call) {
        routes.get(call.returns()).execute(0, call.body());
    }

    public void execute(Call<?> call, Object key) {
        routes.get(call.returns()).executeKeyed(key, null, 0, 0, call.body(), null, null);
    }
}
