package dev.bobbin.runtime.resilience;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.MethodStats;
import dev.bobbin.runtime.admission.CallSetup;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.admission.StartCondition;
import dev.bobbin.runtime.executor.CallServices;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.SpecEntry;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The retry, breaker, limit and batching of one method. They belong to its Bobbin, whichever facades call it. */
public final class Guards implements CallSetup {
    private final MethodEntry method;
    private final MethodCounters counters;
    private final MethodReporter reporter;
    private final @Nullable Retrier retrier;
    private final @Nullable Breaker breaker;
    private final @Nullable Limiter limiter;
    private final @Nullable Batcher batcher;
    private final AttemptCount attemptCount = new AttemptCount();

    /** Whether this is the one that stands for its method in the figures, and the listeners have yet to hear of it. */
    private final AtomicBoolean unannounced;

    private Guards(MethodEntry method, MethodShape shape, CallServices pool) {
        MethodEntry first = firstDeclaration(method, pool.methods());
        SpecEntry<BreakerSpec> ownBreaker = first.breaker();
        SpecEntry<LimitSpec> ownLimit = first.limit();
        this.method = method;
        counters = first.state(MethodCounters.class, MethodCounters::new);
        reporter = new MethodReporter(method.spec(), counters, pool.events());
        retrier = method.spec().retry() == null ? null : new Retrier(method, shape, reporter, pool);
        breaker = ownBreaker == null ? null : ownBreaker.state(Breaker.class, () -> new Breaker(ownBreaker, pool));
        limiter = ownLimit == null ? null : ownLimit.state(Limiter.class, () -> new Limiter(ownLimit, pool));
        batcher = shape.batch() == null ? null : new Batcher(method, shape, reporter, pool, this::prepareUnbounded);
        unannounced = new AtomicBoolean(first == method);
    }

    /** Returns the guards of a method whose spec {@linkplain MethodSpec#isGuarded has any}. */
    public static Guards of(MethodEntry method, MethodShape shape, CallServices pool) {
        Guards guards = method.state(Guards.class, () -> new Guards(method, shape, pool));
        if (guards.unannounced.get() && guards.unannounced.getAndSet(false)) {
            MethodStats stats = guards.stats();
            pool.events().announce("PoolListener.onMethodAdded", listener -> listener.onMethodAdded(stats));
        }
        return guards;
    }

    /** Returns the figures of each guarded method. */
    public static List<MethodStats> statsOf(MethodRegistry methods) {
        Map<MethodCounters, MethodStats> stats = new LinkedHashMap<>();
        for (Guards guards : allOf(methods)) {
            stats.putIfAbsent(guards.counters, guards.stats());
        }
        return List.copyOf(stats.values());
    }

    /** Returns the batches that have taken their calls and not yet given all their results, each with its calls. */
    public static Map<Task<?>, List<Task<?>>> batchesOf(MethodRegistry methods) {
        Map<Task<?>, List<Task<?>>> batches = new HashMap<>();
        for (Guards guards : allOf(methods)) {
            if (guards.batcher != null) {
                guards.batcher.addBatches(batches);
            }
        }
        return batches;
    }

    /** Ends the alarms of a Bobbin that has closed. */
    public static void close(MethodRegistry methods) {
        for (Guards guards : allOf(methods)) {
            if (guards.breaker != null) {
                guards.breaker.alarm().close(guards.reporter);
            }
        }
    }

    /** Returns the setup of one facade's calls to a batched method. Their subject is the element. */
    public CallSetup batching(BatchTarget target) {
        return requireNonNull(batcher).setupFor(target);
    }

    @Override
    public void prepare(ConditionalCall call, @Nullable Object key) {
        TrailEntry.add(call);
        guard(call, key, true);
    }

    /** Prepares a job's run or a batch, which {@code queued} never rejects. Takes no lock and runs no user code. */
    public void prepareUnbounded(ConditionalCall call) {
        guard(call, null, false);
    }

    private void guard(ConditionalCall call, @Nullable Object key, boolean bounded) {
        if (retrier != null) {
            retrier.guard(call);
        }
        guardAttempt(call, key, bounded);
    }

    /** Prepares one attempt of a durable call. Its store sees to the retries, and bounds how many attempts wait. */
    public void prepareDurable(ConditionalCall call, @Nullable Object key) {
        guardAttempt(call, key, false);
    }

    /** Counts a retry that a durable call's store is to make, and tells the listeners. */
    public void retryingDurable(int failedAttempts, long delayNanos, Throwable failure) {
        reporter.retrying(failedAttempts, delayNanos, failure);
    }

    private void guardAttempt(ConditionalCall call, @Nullable Object key, boolean bounded) {
        if (breaker != null) {
            breaker.guard(call, key, reporter);
        }
        if (limiter != null) {
            limiter.guard(call, key, reporter, bounded);
        }
        call.require(attemptCount);
    }

    private MethodStats stats() {
        return counters.snapshot(
                method.spec(), breaker == null ? 0 : breaker.alarm().openCircuits());
    }

    private static List<Guards> allOf(MethodRegistry methods) {
        List<Guards> all = new ArrayList<>();
        for (MethodEntry entry : methods.entries()) {
            Guards guards = entry.state(Guards.class);
            if (guards != null) {
                all.add(guards);
            }
        }
        return all;
    }

    /** A method that is both asynchronous and scheduled is declared twice, but has one limit, breaker and set of figures. */
    private static MethodEntry firstDeclaration(MethodEntry method, MethodRegistry methods) {
        MethodSpec own = method.declared();
        for (MethodEntry entry : methods.entries()) {
            MethodSpec other = entry.declared();
            if (other.id().equals(own.id())
                    && other.isGuarded()
                    && Objects.equals(other.limit(), own.limit())
                    && Objects.equals(other.breaker(), own.breaker())) {
                return entry;
            }
        }
        return method;
    }

    /**
     * Comes last, so that it sees only the attempts that all the others have let start. Since it then links to no other
     * condition, one serves all calls.
     */
    private final class AttemptCount extends StartCondition {
        @Override
        protected boolean acquire(boolean waits) {
            return true;
        }

        @Override
        protected void attemptStarting() {
            counters.attempts.increment();
        }

        @Override
        protected void release() {}
    }
}
