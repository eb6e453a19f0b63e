package dev.bobbin.runtime.dispatch;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Calls the methods of one service by number. A facade has one of these in place of a subclass of {@link Call} for each
 * method, because javac checks every such subclass against all the members of {@code CompletableFuture}.
 */
public abstract class Dispatcher {
    /** Creates the dispatcher. */
    protected Dispatcher() {}

    /**
     * Calls the method with this number and returns its result. Its whole-number and boolean arguments are in {@code m} and {@code n}, and
     * its references in {@code a}, {@code b} and {@code c}, each kind in the order of the parameters.
     */
    protected abstract @Nullable Object run(
            int id, long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) throws Throwable;

    /** Waits for the plain future that a method returned. A null future counts as a null result. */
    protected static @Nullable Object await(@Nullable Future<?> future) throws Throwable {
        return future == null ? null : FutureCall.resultOf(future);
    }
}
