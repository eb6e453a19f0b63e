package dev.bobbin.runtime;

import dev.bobbin.runtime.task.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Combines futures in a way that Bobbin can see into. */
public final class Futures {
    private Futures() {}

    /**
     * Returns a future of all the results, in the order of {@code futures}. The first of them to fail or be cancelled
     * cancels the rest, with an interrupt, and ends the returned future in the same way.
     *
     * <p>Prefer this to {@link CompletableFuture#allOf}: a worker that joins it runs the calls that are waiting in its
     * own pool instead of deadlocking, and reading its failure counts as reading theirs.
     */
    public static <T extends @Nullable Object> CompletableFuture<List<T>> all(
            List<? extends CompletableFuture<? extends T>> futures) {
        Gathering<T> gathering = new Gathering<>(List.copyOf(futures));
        for (CompletableFuture<? extends T> future : gathering.futures) {
            if (!future.isDone() || future.isCompletedExceptionally()) {
                gathering.missing.incrementAndGet();
                Stage.observe(future, gathering);
            }
        }
        gathering.accept(null, null);
        return gathering.all;
    }

    private static final class Gathering<T extends @Nullable Object>
            implements BiConsumer<@Nullable Object, @Nullable Throwable> {
        /** So far from zero that no number of later results brings the count back to it. */
        private static final int FAILED = Integer.MIN_VALUE / 2;

        final List<? extends CompletableFuture<? extends T>> futures;
        final CompletableFuture<List<T>> all;

        /** The results still to come, and one more until every future has been looked at; negative after a failure. */
        final AtomicInteger missing = new AtomicInteger(1);

        Gathering(List<? extends CompletableFuture<? extends T>> futures) {
            this.futures = futures;
            this.all = Stage.following(futures);
        }

        @Override
        public void accept(@Nullable Object value, @Nullable Throwable failure) {
            if (failure == null) {
                if (missing.decrementAndGet() == 0) {
                    succeed();
                }
            } else if (missing.getAndSet(FAILED) > 0) {
                // Last first, so that a worker freed by one interrupt does not start the next call.
                for (int i = futures.size() - 1; i >= 0; i--) {
                    futures.get(i).cancel(true);
                }
                all.completeExceptionally(failure);
            }
        }

        private void succeed() {
            List<T> results = new ArrayList<>(futures.size());
            for (CompletableFuture<? extends T> future : futures) {
                results.add(future.join());
            }
            all.complete(Collections.unmodifiableList(results));
        }
    }
}
