package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.method.LimitSpec;

/** One {@code @Limit}, for a {@link RouteBuilder}. A member that is not set has the annotation's default. */
public final class LimitOptions {
    LimitSpec spec = LimitSpec.DEFAULT;

    /** Begins with the defaults, which limit nothing. */
    public LimitOptions() {}

    /** Sets the name by which methods share the limit. */
    public LimitOptions name(String name) {
        return set(spec.withName(name));
    }

    /** Sets the most calls at once. */
    public LimitOptions concurrent(int calls) {
        return set(spec.withConcurrent(calls));
    }

    /** Sets the rate, as text such as {@code 50/s}. */
    public LimitOptions rate(String rate) {
        return set(spec.withRate(rate));
    }

    /** Sets how many calls may start together. */
    public LimitOptions burst(int calls) {
        return set(spec.withBurst(calls));
    }

    /** Sets the most calls that may wait. */
    public LimitOptions queued(int calls) {
        return set(spec.withQueued(calls));
    }

    private LimitOptions set(LimitSpec changed) {
        spec = changed;
        return this;
    }
}
