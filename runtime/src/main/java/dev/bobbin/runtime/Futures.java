package dev.bobbin.runtime;

import dev.bobbin.runtime.task.Junction;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Combines futures in a way that Bobbin can see into. */
public final class Futures {
    private Futures() {}

    /**
     * Returns a future of all the results, in the order of {@code futures}. The first of them to fail or be cancelled
     * ends the returned future in the same way, and cancels, with an interrupt, those that nobody else is waiting for.
     *
     * <p>Prefer this to {@link CompletableFuture#allOf}: a worker that joins it cannot deadlock its pool, stages chained
     * on it have their caller's context, and reading its failure counts as reading theirs.
     */
    public static <T extends @Nullable Object> CompletableFuture<List<T>> all(
            List<? extends CompletableFuture<? extends T>> futures) {
        return Junction.all(futures);
    }
}
