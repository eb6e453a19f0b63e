package dev.bobbin.runtime.method;

import dev.bobbin.Policy;
import dev.bobbin.rules.MethodRules;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one method asks for. A part is null if the method lacks its annotation.
 *
 * @param pool the name of the method's pool
 * @param overloaded whether its type has another asynchronous or scheduled method of the same name
 * @param policy what happens to a call when the pool is full
 * @param priority higher starts first, on a pool that orders by priority
 * @param timeoutNanos the time from a call to its expiry; 0 for none
 */
public record MethodSpec(
        MethodId id,
        String pool,
        boolean overloaded,
        Policy policy,
        int priority,
        long timeoutNanos,
        @Nullable RetrySpec retry,
        @Nullable LimitSpec limit,
        @Nullable BreakerSpec breaker,
        @Nullable BatchSpec batch,
        @Nullable JobSpec job) {

    /** Returns the spec of a method that leaves everything to its pool. */
    public static MethodSpec of(MethodId id, String pool) {
        return new MethodSpec(id, pool, false, Policy.POOL_DEFAULT, 0, 0, null, null, null, null, null);
    }

    /** Says that the method shares its name, so a setting for a part that it lacks may be meant for an overload. */
    public MethodSpec withOverloads() {
        return new MethodSpec(id, pool, true, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withPolicy(Policy policy) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withPriority(int priority) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    /** Null is no timeout. */
    public MethodSpec withTimeout(@Nullable Duration timeout) {
        long nanos = timeout == null ? 0 : MethodRules.positive("timeout", timeout);
        return new MethodSpec(id, pool, overloaded, policy, priority, nanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withRetry(RetrySpec retry) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withLimit(LimitSpec limit) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withBreaker(BreakerSpec breaker) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withBatch(BatchSpec batch) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    public MethodSpec withJob(JobSpec job) {
        return new MethodSpec(id, pool, overloaded, policy, priority, timeoutNanos, retry, limit, breaker, batch, job);
    }

    /** Returns whether the method has a retry, a limit, a breaker or batching. */
    public boolean isGuarded() {
        return retry != null || limit != null || breaker != null || batch != null;
    }

    // Written out for the same reason as MethodId's.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MethodSpec spec
                && id.equals(spec.id)
                && pool.equals(spec.pool)
                && overloaded == spec.overloaded
                && policy == spec.policy
                && priority == spec.priority
                && timeoutNanos == spec.timeoutNanos
                && Objects.equals(retry, spec.retry)
                && Objects.equals(limit, spec.limit)
                && Objects.equals(breaker, spec.breaker)
                && Objects.equals(batch, spec.batch)
                && Objects.equals(job, spec.job);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
