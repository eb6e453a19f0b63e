package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.method.FailureFilter;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.RetrySpec;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** One {@code @Retry}, for a {@link RouteBuilder}. A member that is not set has the annotation's default. */
public final class RetryOptions {
    RetrySpec spec = RetrySpec.DEFAULT;
    MethodShape.Recovery recovery = MethodShape.Recovery.NONE;

    /** Begins with the defaults. */
    public RetryOptions() {}

    /** Sets the most attempts. */
    public RetryOptions attempts(int attempts) {
        return set(spec.withAttempts(attempts));
    }

    /** Sets the first wait. */
    public RetryOptions delay(Duration delay) {
        return set(spec.withDelay(delay));
    }

    /** Sets how fast the waits grow. */
    public RetryOptions multiplier(double multiplier) {
        return set(spec.withMultiplier(multiplier));
    }

    /** Sets the longest wait. */
    public RetryOptions maxDelay(Duration maxDelay) {
        return set(spec.withMaxDelay(maxDelay));
    }

    /** Sets the fraction by which a wait varies. */
    public RetryOptions jitter(double jitter) {
        return set(spec.withJitter(jitter));
    }

    /** Sets the time that one attempt may take. */
    public RetryOptions attemptTimeout(Duration timeout) {
        return set(spec.withAttemptTimeout(timeout));
    }

    /** Sets the failures to retry. */
    public RetryOptions on(List<Class<? extends Throwable>> types) {
        return set(spec.withFailures(
                new FailureFilter(Set.copyOf(types), spec.failures().except())));
    }

    /** Sets the failures not to retry. */
    public RetryOptions except(List<Class<? extends Throwable>> types) {
        return set(spec.withFailures(new FailureFilter(spec.failures().on(), Set.copyOf(types))));
    }

    /** Names the method that {@link Dispatcher#recover} calls, for which that returns the result. */
    public RetryOptions recover(String method) {
        recovery = MethodShape.Recovery.VALUE;
        return set(spec.withRecover(method));
    }

    /** Names the method that {@link Dispatcher#recover} calls, for which that returns a stage. */
    public RetryOptions recoverWithStage(String method) {
        recovery = MethodShape.Recovery.STAGE;
        return set(spec.withRecover(method));
    }

    private RetryOptions set(RetrySpec changed) {
        spec = changed;
        return this;
    }
}
