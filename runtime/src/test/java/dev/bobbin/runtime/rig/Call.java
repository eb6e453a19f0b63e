package dev.bobbin.runtime.rig;

import java.util.concurrent.Callable;

/**
 * The body of an async method whose future holds a {@code T}. {@link Calls} makes one, and a {@link Route} sends it.
 */
@SuppressWarnings("UnusedTypeParameter") // It gives the future its type.
public record Call<T>(Callable<?> body, Returns returns) {
    /** The declared return type of the method. */
    public enum Returns {
        VALUE,
        STAGE,
        FUTURE
    }
}
