package dev.bobbin.runtime.method;

import dev.bobbin.rules.MethodRules;
import dev.bobbin.rules.Rates;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code @Limit}.
 *
 * @param name what methods share this limit by; empty if it is one method's own
 * @param perKey whether it is kept for each value of a {@code @LimitedBy} parameter
 * @param concurrent the most calls at once, or {@link #UNLIMITED}
 * @param intervalNanos the time from one start to the next that the rate allows; 0 for no rate
 * @param burst how many calls may start together after a quiet time
 * @param queued the most calls that may wait, or {@link #UNLIMITED}
 */
public record LimitSpec(String name, boolean perKey, int concurrent, long intervalNanos, int burst, int queued) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    public static final LimitSpec DEFAULT = new LimitSpec("", false, UNLIMITED, 0, 1, UNLIMITED);

    public LimitSpec withName(String name) {
        return new LimitSpec(MethodRules.name(name), perKey, concurrent, intervalNanos, burst, queued);
    }

    public LimitSpec withPerKey(boolean perKey) {
        return new LimitSpec(name, perKey, concurrent, intervalNanos, burst, queued);
    }

    public LimitSpec withConcurrent(int concurrent) {
        return new LimitSpec(name, perKey, MethodRules.concurrent(concurrent), intervalNanos, burst, queued);
    }

    /** Takes text such as {@code 50/s}. Null is no rate. */
    public LimitSpec withRate(@Nullable String rate) {
        return new LimitSpec(name, perKey, concurrent, rate == null ? 0 : Rates.intervalNanos(rate), burst, queued);
    }

    public LimitSpec withBurst(int burst) {
        return new LimitSpec(name, perKey, concurrent, intervalNanos, MethodRules.burst(burst), queued);
    }

    public LimitSpec withQueued(int queued) {
        return new LimitSpec(name, perKey, concurrent, intervalNanos, burst, MethodRules.queued(queued));
    }
}
