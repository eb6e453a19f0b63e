package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.MethodShape;
import dev.bobbin.runtime.method.MethodShape.BatchResult;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One {@code @Batched}, for a {@link RouteBuilder}. A member that is not set has the annotation's default. */
public final class BatchOptions {
    BatchSpec spec = BatchSpec.DEFAULT;

    @Nullable
    Object service;

    private boolean takesSet;
    private BatchResult result = BatchResult.NOTHING;

    /** Begins with the defaults, for a method that takes a {@code List} and gives no results. */
    public BatchOptions() {}

    /** Names the object that is called, so that all its facades fill the same batches. Otherwise each fills its own. */
    public BatchOptions on(Object target) {
        service = target;
        return this;
    }

    /** Sets the most elements in a batch. */
    public BatchOptions maxSize(int elements) {
        spec = spec.withMaxSize(elements);
        return this;
    }

    /** Sets how long a call may wait for others. */
    public BatchOptions maxDelay(Duration delay) {
        spec = spec.withMaxDelay(delay);
        return this;
    }

    /** Says that the method takes a {@code Set}. */
    public BatchOptions takesSet() {
        takesSet = true;
        return this;
    }

    /** Says that the method gives a {@code List} in the elements' order. */
    public BatchOptions givesList() {
        result = BatchResult.LIST;
        return this;
    }

    /** Says that the method gives a {@code Map} by element. */
    public BatchOptions givesMap() {
        result = BatchResult.MAP;
        return this;
    }

    MethodShape.Batch shape() {
        return new MethodShape.Batch(takesSet, result);
    }
}
