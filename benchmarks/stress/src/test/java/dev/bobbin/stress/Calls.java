package dev.bobbin.stress;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;

/** Makes the bodies that a {@link Route} sends. */
public final class Calls {
    private Calls() {}

    /** The body of an async method whose future holds a {@code T}. */
    @SuppressWarnings("UnusedTypeParameter") // It gives the future its type.
    public record Call<T>(Callable<?> body, boolean returnsStage) {}

    /** Returns a call of a method that returns its result. */
    public static <T> Call<T> of(Callable<T> method) {
        return new Call<>(method, false);
    }

    /** Returns a call of a method that returns a stage. */
    public static <T> Call<T> ofStage(Callable<CompletionStage<T>> method) {
        return new Call<>(method, true);
    }
}
