package dev.bobbin.runtime.method;

import dev.bobbin.rules.MethodRules;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code @Retry}.
 *
 * @param attempts the most attempts, the first included
 * @param delayNanos the wait before the second attempt
 * @param multiplier how many times longer each later wait is
 * @param maxDelayNanos the longest wait; never below {@code delayNanos}
 * @param jitter the fraction by which a wait varies, either way
 * @param attemptTimeoutNanos the time that one attempt may take; 0 for no limit
 * @param recover the name of the method that supplies a result once the attempts have failed; empty for none
 */
public record RetrySpec(
        int attempts,
        long delayNanos,
        double multiplier,
        long maxDelayNanos,
        double jitter,
        long attemptTimeoutNanos,
        FailureFilter failures,
        String recover) {

    public static final RetrySpec DEFAULT =
            new RetrySpec(3, 100_000_000L, 2, 30_000_000_000L, 0.2, 0, FailureFilter.DEFAULT, "");

    public RetrySpec withAttempts(int attempts) {
        MethodRules.attempts(attempts);
        return new RetrySpec(
                attempts, delayNanos, multiplier, maxDelayNanos, jitter, attemptTimeoutNanos, failures, recover);
    }

    /** Raises the longest wait to fit. */
    public RetrySpec withDelay(Duration delay) {
        long nanos = MethodRules.notNegative("delay", delay);
        long max = Math.max(nanos, maxDelayNanos);
        return new RetrySpec(attempts, nanos, multiplier, max, jitter, attemptTimeoutNanos, failures, recover);
    }

    public RetrySpec withMultiplier(double multiplier) {
        MethodRules.multiplier(multiplier);
        return new RetrySpec(
                attempts, delayNanos, multiplier, maxDelayNanos, jitter, attemptTimeoutNanos, failures, recover);
    }

    /** Lowers the first wait to fit. */
    public RetrySpec withMaxDelay(Duration maxDelay) {
        long max = MethodRules.notNegative("maxDelay", maxDelay);
        long first = Math.min(delayNanos, max);
        return new RetrySpec(attempts, first, multiplier, max, jitter, attemptTimeoutNanos, failures, recover);
    }

    public RetrySpec withJitter(double jitter) {
        MethodRules.jitter(jitter);
        return new RetrySpec(
                attempts, delayNanos, multiplier, maxDelayNanos, jitter, attemptTimeoutNanos, failures, recover);
    }

    /** Null is no limit. */
    public RetrySpec withAttemptTimeout(@Nullable Duration timeout) {
        long nanos = timeout == null ? 0 : MethodRules.positive("attemptTimeout", timeout);
        return new RetrySpec(attempts, delayNanos, multiplier, maxDelayNanos, jitter, nanos, failures, recover);
    }

    public RetrySpec withFailures(FailureFilter failures) {
        return new RetrySpec(
                attempts, delayNanos, multiplier, maxDelayNanos, jitter, attemptTimeoutNanos, failures, recover);
    }

    public RetrySpec withRecover(String recover) {
        return new RetrySpec(
                attempts, delayNanos, multiplier, maxDelayNanos, jitter, attemptTimeoutNanos, failures, recover);
    }

    /** Returns whether this kind of failure is worth another attempt. No {@code Error} is. */
    public boolean retries(Throwable failure) {
        if (attemptTimeoutNanos != 0 && failure instanceof TimeoutException) {
            // Whoever limits an attempt wants another, whatever else they have listed.
            return !failures.excepts(failure);
        }
        return !(failure instanceof Error) && failures.matches(failure);
    }

    /**
     * Returns the wait after so many failed attempts. Jitter comes after the cap, so that calls which have reached it
     * stay apart, but it never takes a wait above the cap.
     *
     * @param random from 0 to 1, evenly spread
     */
    public long backoffNanos(int failedAttempts, double random) {
        if (delayNanos == 0) {
            return 0;
        }
        double plain = Math.min(delayNanos * Math.pow(multiplier, failedAttempts - 1), (double) maxDelayNanos);
        double least = plain * (1 - jitter);
        double most = Math.min(plain * (1 + jitter), (double) maxDelayNanos);
        return Math.round(least + (most - least) * random);
    }
}
