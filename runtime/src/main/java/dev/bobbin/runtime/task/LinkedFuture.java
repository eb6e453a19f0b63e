package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The half of a {@link Promise} that keeps the {@link Lineage} of every stage chained on it. */
abstract class LinkedFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    abstract Lineage lineage();

    @Override
    public final <U> CompletableFuture<U> newIncompleteFuture() {
        Lineage lineage = lineage();
        lineage.followers++;
        return new Stage<>(lineage);
    }

    /** As {@link #whenComplete}, without counting as a reading of the failure. */
    final void observe(BiConsumer<? super T, ? super Throwable> action) {
        var unused = super.whenComplete(action);
    }

    @Override
    public <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn) {
        Lineage both = with(other);
        return Stage.junction(super.thenCombine(other, fn), both);
    }

    @Override
    public <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn) {
        Lineage both = with(other);
        return Stage.junction(super.thenCombineAsync(other, fn), both);
    }

    @Override
    public <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn, Executor executor) {
        return via(executor, with(other), on -> super.thenCombineAsync(other, fn, on));
    }

    @Override
    public <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        Lineage both = with(other);
        return Stage.junction(super.thenAcceptBoth(other, action), both);
    }

    @Override
    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        Lineage both = with(other);
        return Stage.junction(super.thenAcceptBothAsync(other, action), both);
    }

    @Override
    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action, Executor executor) {
        return via(executor, with(other), on -> super.thenAcceptBothAsync(other, action, on));
    }

    @Override
    public CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action) {
        Lineage both = with(other);
        return Stage.junction(super.runAfterBoth(other, action), both);
    }

    @Override
    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action) {
        Lineage both = with(other);
        return Stage.junction(super.runAfterBothAsync(other, action), both);
    }

    @Override
    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action, Executor executor) {
        return via(executor, with(other), on -> super.runAfterBothAsync(other, action, on));
    }

    @Override
    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> fn) {
        Composer<T, U> composer = new Composer<>(lineage(), fn);
        return Stage.junction(super.thenCompose(composer), composer.lineage);
    }

    @Override
    public <U> CompletableFuture<U> thenComposeAsync(Function<? super T, ? extends CompletionStage<U>> fn) {
        Composer<T, U> composer = new Composer<>(lineage(), fn);
        return Stage.junction(super.thenComposeAsync(composer), composer.lineage);
    }

    @Override
    public <U> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> fn, Executor executor) {
        Composer<T, U> composer = new Composer<>(lineage(), fn);
        return via(executor, composer.lineage, on -> super.thenComposeAsync(composer, on));
    }

    @Override
    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> fn) {
        Composer<Throwable, T> composer = new Composer<>(lineage(), fn);
        return Stage.junction(super.exceptionallyCompose(composer), composer.lineage);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> fn) {
        Composer<Throwable, T> composer = new Composer<>(lineage(), fn);
        return Stage.junction(super.exceptionallyComposeAsync(composer), composer.lineage);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> fn, Executor executor) {
        Composer<Throwable, T> composer = new Composer<>(lineage(), fn);
        return via(executor, composer.lineage, on -> super.exceptionallyComposeAsync(composer, on));
    }

    @Override
    public <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> fn, Executor executor) {
        return via(executor, lineage(), on -> super.thenApplyAsync(fn, on));
    }

    @Override
    public CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action, Executor executor) {
        return via(executor, lineage(), on -> super.thenAcceptAsync(action, on));
    }

    @Override
    public CompletableFuture<Void> thenRunAsync(Runnable action, Executor executor) {
        return via(executor, lineage(), on -> super.thenRunAsync(action, on));
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> fn, Executor executor) {
        return via(executor, lineage(), on -> super.handleAsync(fn, on));
    }

    @Override
    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        return via(executor, lineage(), on -> super.whenCompleteAsync(action, on));
    }

    @Override
    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> fn, Executor executor) {
        return via(executor, lineage(), on -> super.exceptionallyAsync(fn, on));
    }

    @Override
    public <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> fn, Executor executor) {
        return via(executor, lineage(), on -> super.applyToEitherAsync(other, fn, on));
    }

    @Override
    public CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action, Executor executor) {
        return via(executor, lineage(), on -> super.acceptEitherAsync(other, action, on));
    }

    @Override
    public CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable action, Executor executor) {
        return via(executor, lineage(), on -> super.runAfterEitherAsync(other, action, on));
    }

    /** Chains a stage that waits for {@code sources}, and then for its function's turn on {@code executor}. */
    private <U> CompletableFuture<U> via(
            Executor executor, Lineage sources, Function<Executor, CompletableFuture<U>> chain) {
        if (executor instanceof StageExecutor pool) {
            Handover handover = new Handover(sources, pool);
            CompletableFuture<U> stage = Stage.junction(chain.apply(handover), handover.lineage);
            var unused = handover.givenUp.thenAccept(stage::completeExceptionally);
            return stage;
        }
        CompletableFuture<U> stage = chain.apply(executor);
        return sources == lineage() ? stage : Stage.junction(stage, sources);
    }

    /** Returns the lineage of a stage that waits for this future and {@code other}. */
    private Lineage with(CompletionStage<?> other) {
        Lineage own = lineage();
        Lineage both = new Lineage(own.owner, null, List.of(own));
        if (other instanceof LinkedFuture<?> linked) {
            both.adopt(linked.lineage());
        }
        return both;
    }

    /** Wraps the pool of an asynchronous stage, to learn which task runs its function. */
    private static final class Handover implements Executor {
        final Lineage lineage;

        /** Why the pool gave the task up, if it does. Nothing else would then finish the stage. */
        final CompletableFuture<Throwable> givenUp = new CompletableFuture<>();

        private final StageExecutor pool;

        Handover(Lineage sources, StageExecutor pool) {
            this.pool = pool;
            lineage = new Lineage(sources.owner, null, List.of(sources));
            lineage.expectsParent = true;
        }

        @Override
        public void execute(Runnable function) {
            Task<?> task = pool.executeAsTask(function);
            lineage.adopt(task.lineage());
            lineage.expectsParent = false;
            task.observe((value, failure) -> {
                if (failure != null) {
                    givenUp.complete(failure);
                }
            });
        }
    }

    /** Wraps the function of a {@code thenCompose}, to learn which stage it returns. */
    private static final class Composer<T extends @Nullable Object, U> implements Function<T, CompletionStage<U>> {
        final Lineage lineage;
        private final Function<? super T, ? extends CompletionStage<U>> function;

        Composer(Lineage source, Function<? super T, ? extends CompletionStage<U>> function) {
            this.function = requireNonNull(function);
            lineage = new Lineage(source.owner, null, List.of(source));
            lineage.expectsParent = true;
        }

        @Override
        public CompletionStage<U> apply(T value) {
            CompletionStage<U> next = function.apply(value);
            if (next instanceof LinkedFuture<?> linked) {
                lineage.adopt(linked.lineage());
            }
            lineage.expectsParent = false;
            return next;
        }
    }
}
