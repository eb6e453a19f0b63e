package dev.bobbin.runtime.task;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A future that follows from others. Completing or cancelling it does nothing to them. */
public final class Stage<T extends @Nullable Object> extends Promise<T> {
    /** Replaced only before the stage is handed out. */
    private Lineage lineage;

    Stage(Lineage lineage) {
        this.lineage = lineage;
    }

    /** Returns an incomplete stage that its maker will complete from the results of {@code sources}. */
    public static <T extends @Nullable Object> CompletableFuture<T> following(
            List<? extends CompletableFuture<?>> sources) {
        List<Lineage> parents = new ArrayList<>(sources.size());
        for (CompletableFuture<?> source : sources) {
            if (source instanceof Promise<?> promise && (!source.isDone() || source.isCompletedExceptionally())) {
                parents.add(promise.lineage());
            }
        }
        Lineage lineage = new Lineage(parents.isEmpty() ? null : parents.get(0).owner, null, parents);
        return junction(new Stage<>(lineage), lineage);
    }

    /** As {@code whenComplete}, but a failure still counts as unread until a stage {@link #following} it is read. */
    public static <T extends @Nullable Object> void observe(
            CompletableFuture<T> future, BiConsumer<? super T, ? super Throwable> action) {
        if (future instanceof Promise<T> promise) {
            promise.observe(action);
        } else {
            var unused = future.whenComplete(action);
        }
    }

    /** For a driver: has their pools run the waiting tasks that a future follows from. */
    public static void visitSources(Future<?> future) {
        if (future instanceof Promise<?> promise) {
            Joining.visit(promise, null);
        }
    }

    /** Returns the failure itself, out of the wrapper in which a dependent stage carries it. */
    public static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** Gives a new stage a lineage of its own. */
    static <T extends @Nullable Object> CompletableFuture<T> junction(CompletableFuture<T> future, Lineage lineage) {
        Stage<T> stage = (Stage<T>) future;
        stage.lineage = lineage;
        stage.observe((value, failure) -> {
            lineage.expectsParent = false;
            if (failure == null) {
                lineage.parents = List.of();
            }
        });
        lineage.followers = 0;
        return stage;
    }

    @Override
    Lineage lineage() {
        return lineage;
    }

    @Override
    @Nullable
    Owner owner() {
        return lineage.owner;
    }
}
