package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.CallSetup;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.resilience.Guards;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Task;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The way from one method of a facade or a schedule, through its pool, to a {@link Dispatcher}, which describes the slots that the
 * arguments travel in. A {@link RouteBuilder} makes it when that is created.
 *
 * <p>{@code submit} puts the result, the failure or the rejection into the future that it returns; its caller vouches
 * that the method's result is a {@code T}. {@code execute} throws a rejection, and passes a failure to the failure
 * handler.
 */
public final class Route {
    private final CallServices pool;
    private final Admission admission;
    private final MethodEntry method;
    private final MethodShape shape;
    private final Dispatcher dispatcher;
    private final int id;

    /** Null, as is the setup, unless the method has a retry, a limit, a breaker or batching. */
    private final @Nullable Guards guards;

    private final @Nullable CallSetup setup;

    /** Replaced by whichever caller first sees that the method's settings have changed. It is immutable. */
    private BoundMethod bound;

    Route(CallServices pool, MethodEntry method, MethodShape shape, Dispatcher dispatcher, int id, Object service) {
        this.pool = pool;
        this.admission = pool.admission();
        this.method = method;
        this.shape = shape;
        this.dispatcher = dispatcher;
        this.id = id;
        this.bound = bind(method.spec());
        this.guards = method.spec().isGuarded() ? Guards.of(method, shape, pool) : null;
        this.setup = guards == null || shape.batch() == null
                ? guards
                : guards.batching(new DispatchedBatch(service, dispatcher, id));
    }

    /** Sends a call with at most one primitive and one reference, and returns its future. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(long m, @Nullable Object a) {
        return send(Call.of(m, a), Admission.UNORDERED, a);
    }

    /** Sends a call, and returns its future. */
    public <T extends @Nullable Object> CompletableFuture<T> submit(
            long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        return send(Call.of(m, n, a, b, c), Admission.UNORDERED, a);
    }

    /** Sends a call of a method that has a key, and returns its future. A key that the method lacks is ignored. */
    public <T extends @Nullable Object> CompletableFuture<T> submitKeyed(
            @Nullable Object orderKey,
            @Nullable Object limitKey,
            long m,
            long n,
            @Nullable Object a,
            @Nullable Object b,
            @Nullable Object c) {
        return send(Call.of(m, n, a, b, c), order(orderKey), limitKey);
    }

    /** Sends a call with at most one primitive and one reference. */
    public void execute(long m, @Nullable Object a) {
        sendDetached(Call.of(m, a), Admission.UNORDERED, a);
    }

    /** Sends a call. */
    public void execute(long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) {
        sendDetached(Call.of(m, n, a, b, c), Admission.UNORDERED, a);
    }

    /** Sends a call of a method that has a key. A key that the method lacks is ignored. */
    public void executeKeyed(
            @Nullable Object orderKey,
            @Nullable Object limitKey,
            long m,
            long n,
            @Nullable Object a,
            @Nullable Object b,
            @Nullable Object c) {
        sendDetached(Call.of(m, n, a, b, c), order(orderKey), limitKey);
    }

    /** Null is a key like any other, so only the shape can say that there is none. */
    private @Nullable Object order(@Nullable Object key) {
        return shape.hasOrderKey() ? key : Admission.UNORDERED;
    }

    @SuppressWarnings("unchecked") // The processor copies T from the method's signature.
    private <T extends @Nullable Object> CompletableFuture<T> send(
            Call call, @Nullable Object key, @Nullable Object subject) {
        send(call, key, subject, false);
        return (CompletableFuture<T>) call;
    }

    private void sendDetached(Call call, @Nullable Object key, @Nullable Object subject) {
        send(call, key, subject, true);
    }

    /** The subject is a limit's key or a batch's element. A method that has neither ignores it. */
    private void send(Call call, @Nullable Object key, @Nullable Object subject, boolean detached) {
        call.bind(bound(), detached);
        if (key == Admission.UNORDERED && setup == null) {
            admission.submit(call, detached);
        } else {
            admission.submit(call, key, setup, subject, detached);
        }
    }

    /** Returns one run of the method as a job. */
    Task<?> newRun() {
        Call run = Call.of(0, null);
        run.bind(bound(), true);
        return run;
    }

    /** Gives such a run the method's retry, limit and breaker. */
    void guardRun(ConditionalCall run) {
        if (guards != null) {
            guards.prepareUnbounded(run);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A spec is replaced when it changes.
    private BoundMethod bound() {
        BoundMethod present = bound;
        MethodSpec spec = method.spec();
        if (present.spec() != spec) {
            present = bind(spec);
            bound = present;
        }
        return present;
    }

    private BoundMethod bind(MethodSpec spec) {
        MethodConfig config = new MethodConfig(
                pool.environment(),
                spec.id().displayName(),
                spec.policy(),
                spec.priority(),
                spec.timeoutNanos(),
                // With a retry, some attempts may give a stage and others not, so all are made to.
                shape.returnsStage() || spec.retry() != null,
                method.tally());
        return new BoundMethod(config, spec, dispatcher, id);
    }

    CallServices pool() {
        return pool;
    }

    MethodEntry method() {
        return method;
    }

    @Nullable
    Guards guards() {
        return guards;
    }

    MethodShape shape() {
        return shape;
    }
}
