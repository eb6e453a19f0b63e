package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The figures, at one moment, of a method that has {@code @Retry}, {@code @Limit}, {@code @CircuitBreaker} or
 * {@code @Batched}. Its calls are counted by its pool's {@link PoolStats}. For a batched method, it is batches that are
 * attempted, retried and limited.
 */
public final class MethodStats {
    private final String pool;
    private final String method;
    private final String id;
    private final long attempts;
    private final long retries;
    private final long recovered;
    private final int waitingForRetry;
    private final int waitingForLimit;
    private final long limitWaits;
    private final long limitWaitNanos;
    private final long limitRejections;
    private final int openBreakers;
    private final long breakerOpenings;
    private final long breakerRejections;
    private final long batches;
    private final long batchedCalls;

    /** Makes one by hand, as a test may. */
    public MethodStats(
            String pool,
            String method,
            String id,
            long attempts,
            long retries,
            long recovered,
            int waitingForRetry,
            int waitingForLimit,
            long limitWaits,
            long limitWaitNanos,
            long limitRejections,
            int openBreakers,
            long breakerOpenings,
            long breakerRejections,
            long batches,
            long batchedCalls) {
        this.pool = pool;
        this.method = method;
        this.id = id;
        this.attempts = attempts;
        this.retries = retries;
        this.recovered = recovered;
        this.waitingForRetry = waitingForRetry;
        this.waitingForLimit = waitingForLimit;
        this.limitWaits = limitWaits;
        this.limitWaitNanos = limitWaitNanos;
        this.limitRejections = limitRejections;
        this.openBreakers = openBreakers;
        this.breakerOpenings = breakerOpenings;
        this.breakerRejections = breakerRejections;
        this.batches = batches;
        this.batchedCalls = batchedCalls;
    }

    /** The pool's name. */
    public String pool() {
        return pool;
    }

    /** The method's name, as in {@code Hooks.deliver}. Overloads share it. */
    public String method() {
        return method;
    }

    /** Tells the method from all others: {@code com.acme.Hooks.deliver()}, with parameter types if it has overloads. */
    public String id() {
        return id;
    }

    /** The times that the body was started. */
    public long attempts() {
        return attempts;
    }

    /** The failed attempts after which another was scheduled. */
    public long retries() {
        return retries;
    }

    /** The calls whose result came from the {@code recover} method. */
    public long recovered() {
        return recovered;
    }

    /** The calls that are between two attempts. */
    public int waitingForRetry() {
        return waitingForRetry;
    }

    /** The calls that the limit is holding back. */
    public int waitingForLimit() {
        return waitingForLimit;
    }

    /** The attempts that started after waiting for the limit. */
    public long limitWaits() {
        return limitWaits;
    }

    /** The time that those attempts waited, in all. */
    public long limitWaitNanos() {
        return limitWaitNanos;
    }

    /** The calls rejected because the limit's {@code queued} were waiting. */
    public long limitRejections() {
        return limitRejections;
    }

    /** The breakers that are open or half open: at most one, or one for each key. Methods that share a breaker each count it. */
    public int openBreakers() {
        return openBreakers;
    }

    /** The times that an attempt of this method opened a breaker. */
    public long breakerOpenings() {
        return breakerOpenings;
    }

    /** The attempts that an open breaker failed. */
    public long breakerRejections() {
        return breakerRejections;
    }

    /** The batches formed. */
    public long batches() {
        return batches;
    }

    /** The calls in those batches. */
    public long batchedCalls() {
        return batchedCalls;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MethodStats that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "MethodStats[pool=" + pool + ", method=" + method + ", id=" + id
                + ", attempts=" + attempts + ", retries=" + retries + ", recovered=" + recovered
                + ", waitingForRetry=" + waitingForRetry + ", waitingForLimit=" + waitingForLimit + ", limitWaits="
                + limitWaits
                + ", limitWaitNanos=" + limitWaitNanos + ", limitRejections=" + limitRejections + ", openBreakers="
                + openBreakers
                + ", breakerOpenings=" + breakerOpenings + ", breakerRejections=" + breakerRejections + ", batches="
                + batches
                + ", batchedCalls=" + batchedCalls + "]";
    }

    private List<?> fields() {
        return List.of(
                pool,
                method,
                id,
                attempts,
                retries,
                recovered,
                waitingForRetry,
                waitingForLimit,
                limitWaits,
                limitWaitNanos,
                limitRejections,
                openBreakers,
                breakerOpenings,
                breakerRejections,
                batches,
                batchedCalls);
    }
}
