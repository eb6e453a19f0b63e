package dev.bobbin.runtime.dispatch;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A call of a method that returns a plain {@code Future}, which offers no callback: the worker waits for it.
 *
 * @param <T> the future's result
 */
public abstract class FutureCall<T extends @Nullable Object> extends Call<T> {
    /** Creates the call. */
    protected FutureCall() {}

    /** Calls the method. A null future counts as a null result. */
    protected abstract @Nullable Future<? extends T> start() throws Throwable;

    @Override
    protected final @Nullable T invoke() throws Throwable {
        Future<? extends T> future = start();
        return future == null ? null : resultOf(future);
    }

    /** Waits for a future, throwing its failure as it is, and passing on an interrupt as a cancellation. */
    static <T extends @Nullable Object> T resultOf(Future<T> future) throws Throwable {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() != null ? e.getCause() : e;
        } catch (InterruptedException e) {
            future.cancel(true);
            throw e;
        }
    }
}
