package dev.bobbin.runtime.dispatch;

import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A call of a method that returns a stage. The worker is free once it has; the future completes with the stage.
 *
 * @param <T> the stage's result
 */
public abstract class StageCall<T extends @Nullable Object> extends Call<T> {
    /** Creates the call. */
    protected StageCall() {
        super(true);
    }

    /** Calls the method. A null stage counts as a null result. */
    protected abstract @Nullable CompletionStage<? extends T> start() throws Throwable;

    @SuppressWarnings("unchecked") // The task knows that it gets a stage, and never treats it as a T.
    @Override
    protected final @Nullable T invoke() throws Throwable {
        return (T) start();
    }
}
