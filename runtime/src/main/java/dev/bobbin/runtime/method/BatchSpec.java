package dev.bobbin.runtime.method;

import dev.bobbin.rules.MethodRules;
import java.time.Duration;

/**
 * The values of {@code @Batched}.
 *
 * @param maxSize the most elements in a batch
 * @param maxDelayNanos how long a call may wait for others to join it; at 0, calls gather only while a batch runs
 */
public record BatchSpec(int maxSize, long maxDelayNanos) {
    public static final BatchSpec DEFAULT = new BatchSpec(100, 0);

    public BatchSpec withMaxSize(int maxSize) {
        return new BatchSpec(MethodRules.maxSize(maxSize), maxDelayNanos);
    }

    public BatchSpec withMaxDelay(Duration maxDelay) {
        return new BatchSpec(maxSize, MethodRules.notNegative("maxDelay", maxDelay));
    }
}
