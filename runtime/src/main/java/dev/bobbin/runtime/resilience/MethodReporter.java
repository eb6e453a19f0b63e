package dev.bobbin.runtime.resilience;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.BreakerEvent;
import dev.bobbin.pool.CircuitOpenException;
import dev.bobbin.pool.LimitEvent;
import dev.bobbin.pool.RetryEvent;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.method.MethodSpec;
import java.util.concurrent.RejectedExecutionException;

/** Counts what happens to one method's calls, words it, and tells the listeners of its pool. */
final class MethodReporter {
    private final String pool;
    private final String method;
    private final MethodCounters counters;
    private final PoolEvents events;
    private final String circuitOpen;

    MethodReporter(MethodSpec spec, MethodCounters counters, PoolEvents events) {
        this.pool = spec.pool();
        this.method = spec.id().displayName();
        this.counters = counters;
        this.events = events;
        this.circuitOpen = method + " was not run: its @CircuitBreaker is open, after too many failures.";
    }

    String pool() {
        return pool;
    }

    String method() {
        return method;
    }

    MethodCounters counters() {
        return counters;
    }

    // These run no user code.

    RejectedExecutionException limitRejects(int queued) {
        counters.limitRejections.increment();
        return new RejectedExecutionException("Pool \"" + pool + "\" rejected " + method
                + ": it would have to wait, and its @Limit lets no more than " + queued + " calls do so (queued).");
    }

    CircuitOpenException breakerRejects() {
        counters.breakerRejections.increment();
        return new CircuitOpenException(circuitOpen);
    }

    // These call the listeners.

    void retrying(int attempt, long delayNanos, Throwable failure) {
        counters.retries.increment();
        if (events.hasListeners()) {
            RetryEvent event = new RetryEvent(pool, method, attempt, delayNanos, failure);
            events.announce("PoolListener.onRetry", listener -> listener.onRetry(event));
        }
    }

    void waitedForLimit(long nanos) {
        counters.limitWaits.increment();
        counters.limitWaitNanos.add(nanos);
        if (events.hasListeners()) {
            LimitEvent event = new LimitEvent(pool, method, nanos);
            events.announce("PoolListener.onLimitWait", listener -> listener.onLimitWait(event));
        }
    }

    void breakerChanged(BreakerEvent.State state) {
        if (state == BreakerEvent.State.OPEN) {
            counters.breakerOpenings.increment();
        }
        BreakerEvent event = new BreakerEvent(pool, method, state);
        events.announce("PoolListener.onBreakerChange", listener -> listener.onBreakerChange(event));
    }

    void alarm(Alarm alarm) {
        events.alarm(alarm);
    }
}
