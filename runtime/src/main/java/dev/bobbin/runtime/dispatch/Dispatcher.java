package dev.bobbin.runtime.dispatch;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Calls the methods of one service by number. A facade or a schedule has one of these in place of a task class for each method,
 * because javac checks every such class against all the members of {@code CompletableFuture}.
 *
 * <p>Arguments travel in five slots, each kind in the order of the parameters: primitives in {@code m} and {@code n},
 * a {@code float} or {@code double} as its raw bits, and references in {@code a}, {@code b} and {@code c}. If they do
 * not all fit, {@code c} is an {@code Object[]} of those that the other four slots cannot take. An unused slot holds
 * zero or null.
 */
public abstract class Dispatcher {
    /** Creates the dispatcher. */
    protected Dispatcher() {}

    /** Calls the method with this number and returns its result. */
    protected abstract @Nullable Object run(
            int id, long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c) throws Throwable;

    /**
     * Calls the {@code recover} method of the method with this number, with the same arguments and then the cause, and
     * returns its result. Throws the cause itself if that method takes only other kinds.
     */
    protected @Nullable Object recover(
            int id, long m, long n, @Nullable Object a, @Nullable Object b, @Nullable Object c, Throwable cause)
            throws Throwable {
        throw cause;
    }

    /** Returns the cause if it is of the type that a {@code recover} method takes, and otherwise throws it. */
    protected static <X extends Throwable> X castOrThrow(Class<X> type, Throwable cause) throws Throwable {
        if (type.isInstance(cause)) {
            return type.cast(cause);
        }
        throw cause;
    }

    /**
     * Waits for a plain future that a method returned, since it offers no callback. Its failure is thrown as it is, and
     * an interrupt cancels it. A null future counts as a null result.
     */
    protected static @Nullable Object await(@Nullable Future<?> future) throws Throwable {
        if (future == null) {
            return null;
        }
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
