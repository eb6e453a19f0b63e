package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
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
        Lineage both = with(other);
        return Stage.junction(super.thenCombineAsync(other, fn, executor), both);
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
        Lineage both = with(other);
        return Stage.junction(super.thenAcceptBothAsync(other, action, executor), both);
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
        Lineage both = with(other);
        return Stage.junction(super.runAfterBothAsync(other, action, executor), both);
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
        return Stage.junction(super.thenComposeAsync(composer, executor), composer.lineage);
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
