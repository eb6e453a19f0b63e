package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.engine.Pool;
import dev.bobbin.runtime.task.Site;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The way from one async method to its pool, resolved when the facade is created. */
public final class Route {
    private final Pool pool;
    private final Site site;

    private Route(Pool pool, String task, Policy policy, int priority, long timeoutNanos) {
        this.pool = pool;
        this.site = new Site(pool.owner(), task, policy, priority, timeoutNanos);
    }

    /** Returns the route of the method named {@code task}, as in {@code Invoices.render}, under the pool's policy. */
    public static Route of(ThreadPool pool, String task) {
        return of(pool, task, Policy.POOL_DEFAULT);
    }

    /** As {@link #of(ThreadPool, String)}, with a policy of its own. */
    public static Route of(ThreadPool pool, String task, Policy policy) {
        return new Route(Pool.of(pool), requireNonNull(task, "task"), requireNonNull(policy, "policy"), 0, 0);
    }

    /**
     * Returns this route with a priority.
     *
     * @throws IllegalArgumentException if it is not 0 and the pool would ignore it
     */
    public Route withPriority(int priority) {
        if (priority != 0 && pool.spec().queueOrder() != QueueOrder.PRIORITY) {
            throw new IllegalArgumentException(site.name() + " has priority " + priority + ", but pool \"" + pool.name()
                    + "\" has queueOrder " + pool.spec().queueOrder()
                    + " and would ignore it. Give the pool queueOrder PRIORITY, or remove the priority.");
        }
        return new Route(pool, site.name(), site.policy(), priority, site.timeoutNanos());
    }

    /** Returns this route with a timeout, which counts from each call. */
    public Route withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException(site.name() + " has a timeout of " + timeout + ". Use more than zero.");
        }
        return new Route(pool, site.name(), site.policy(), site.priority(), Durations.nanos(timeout));
    }

    /** Ends this route at a method for which the dispatcher returns the result. */
    public Endpoint to(Dispatcher dispatcher, int method) {
        return new Endpoint(pool, site, dispatcher, method, false);
    }

    /** Ends this route at a method for which the dispatcher returns a stage, as a {@link StageCall} does. */
    public Endpoint toStage(Dispatcher dispatcher, int method) {
        return new Endpoint(pool, site, dispatcher, method, true);
    }

    /** Sends a call whose result, failure or refusal goes into the returned future. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(Call<T> call) {
        return submit(call, Pool.UNORDERED);
    }

    /** As {@link #submit(Call)}, after every earlier call on the pool with an equal key. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(Call<T> call, @Nullable Object key) {
        pool.call(call, site, key);
        return call;
    }

    /** Sends a call whose failure goes to the failure handler, and whose refusal is thrown. */
    public void execute(Call<?> call) {
        execute(call, Pool.UNORDERED);
    }

    /** As {@link #execute(Call)}, after every earlier call on the pool with an equal key. */
    public void execute(Call<?> call, @Nullable Object key) {
        pool.callDetached(call, site, key);
    }
}
