package dev.bobbin.processor.model;

import com.palantir.javapoet.TypeName;

/**
 * How a {@code @Batched} method takes its elements and gives their results.
 *
 * @param entry the facade's method, which takes one element
 * @param elementResult what the facade's future holds
 */
public record Batch(BatchedValues values, Takes takes, Gives gives, Signature entry, TypeName elementResult) {
    /** The method's parameters. */
    public enum Takes {
        /** A {@code List}, or a {@code Collection}, for which a list will do. */
        LIST,
        SET,
        SOMETHING_ELSE
    }

    /** What the method returns, directly or in a stage. */
    public enum Gives {
        NOTHING,
        LIST,
        MAP,

        /** A map in which no element could be a key. */
        MAP_OF_OTHER_KEYS,
        SOMETHING_ELSE
    }
}
