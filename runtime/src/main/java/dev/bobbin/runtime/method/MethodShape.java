package dev.bobbin.runtime.method;

import org.jspecify.annotations.Nullable;

/**
 * What the signature of a method says about its calls. No setting can change it.
 *
 * @param returnsStage whether the dispatcher returns a stage in place of the result
 * @param hasOrderKey whether a parameter is {@code @OrderedBy}
 * @param hasLimitKey whether a parameter is {@code @LimitedBy}
 * @param batch null unless the method is {@code @Batched}
 */
public record MethodShape(
        boolean returnsStage,
        boolean hasOrderKey,
        boolean hasLimitKey,
        Recovery recovery,
        @Nullable Batch batch) {

    /** What the {@code recover} method returns. */
    public enum Recovery {
        /** The method has no {@code recover}. */
        NONE,
        VALUE,
        STAGE
    }

    /**
     * A facade sends one element in slot {@code a}, and the dispatcher expects the collection there.
     *
     * @param takesSet whether the collection must be a {@code Set}; otherwise it must be a {@code List}
     * @param result what the method gives, directly or in its stage
     */
    public record Batch(boolean takesSet, BatchResult result) {}

    public enum BatchResult {
        NOTHING,
        LIST,
        MAP
    }
}
