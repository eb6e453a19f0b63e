package dev.bobbin.runtime.method;

import dev.bobbin.rules.MethodRules;
import java.time.Duration;

/**
 * The values of {@code @CircuitBreaker}.
 *
 * @param name what methods share this breaker by; empty if it is one method's own
 * @param perKey whether it is kept for each value of a {@code @LimitedBy} parameter
 * @param failureRate the fraction of a full window that must have failed for it to open
 * @param window how many of the latest attempts count
 * @param openForNanos the time from opening to the next trial
 * @param failures what counts as a failure
 */
public record BreakerSpec(
        String name, boolean perKey, double failureRate, int window, long openForNanos, FailureFilter failures) {

    public static final BreakerSpec DEFAULT =
            new BreakerSpec("", false, 0.5, 20, 30_000_000_000L, FailureFilter.DEFAULT);

    public BreakerSpec withName(String name) {
        return new BreakerSpec(MethodRules.name(name), perKey, failureRate, window, openForNanos, failures);
    }

    public BreakerSpec withPerKey(boolean perKey) {
        return new BreakerSpec(name, perKey, failureRate, window, openForNanos, failures);
    }

    public BreakerSpec withFailureRate(double failureRate) {
        return new BreakerSpec(name, perKey, MethodRules.failureRate(failureRate), window, openForNanos, failures);
    }

    public BreakerSpec withWindow(int window) {
        return new BreakerSpec(name, perKey, failureRate, MethodRules.window(window), openForNanos, failures);
    }

    public BreakerSpec withOpenFor(Duration openFor) {
        return new BreakerSpec(name, perKey, failureRate, window, MethodRules.positive("openFor", openFor), failures);
    }

    public BreakerSpec withFailures(FailureFilter failures) {
        return new BreakerSpec(name, perKey, failureRate, window, openForNanos, failures);
    }
}
