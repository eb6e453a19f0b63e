package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.FailureFilter;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** One {@code @CircuitBreaker}, for a {@link RouteBuilder}. A member that is not set has the annotation's default. */
public final class BreakerOptions {
    BreakerSpec spec = BreakerSpec.DEFAULT;

    /** Begins with the defaults. */
    public BreakerOptions() {}

    /** Sets the name by which methods share the breaker. */
    public BreakerOptions name(String name) {
        return set(spec.withName(name));
    }

    /** Sets the fraction of failed attempts at which it opens. */
    public BreakerOptions failureRate(double rate) {
        return set(spec.withFailureRate(rate));
    }

    /** Sets how many attempts count. */
    public BreakerOptions window(int attempts) {
        return set(spec.withWindow(attempts));
    }

    /** Sets how long it stays open. */
    public BreakerOptions openFor(Duration time) {
        return set(spec.withOpenFor(time));
    }

    /** Sets the failures that count. */
    public BreakerOptions on(List<Class<? extends Throwable>> types) {
        return set(spec.withFailures(
                new FailureFilter(Set.copyOf(types), spec.failures().except())));
    }

    /** Sets the failures that do not count. */
    public BreakerOptions except(List<Class<? extends Throwable>> types) {
        return set(spec.withFailures(new FailureFilter(spec.failures().on(), Set.copyOf(types))));
    }

    private BreakerOptions set(BreakerSpec changed) {
        spec = changed;
        return this;
    }
}
