package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every method of {@link CompletionStage}, each as one kind of {@link Stage} on this future or on a {@link Junction}. */
abstract class ChainingFuture<T extends @Nullable Object> extends BobbinFuture<T> {
    @Override
    public final CompletableFuture<T> copy() {
        return Stage.chain(this, Stage.RELAY, this, null);
    }

    /** The inherited one would set the result without going through {@link #complete}. */
    @Override
    public final CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
        requireNonNull(supplier);
        executor.execute(() -> {
            try {
                boolean unused = isDone() || complete(supplier.get());
            } catch (Throwable e) {
                completeExceptionally(wrap(e));
            }
        });
        return this;
    }

    @Override
    public final <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> fn) {
        return then(Stage.APPLY, fn);
    }

    @Override
    public final <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> fn) {
        return then(Stage.APPLY, fn, defaultExecutor());
    }

    @Override
    public final <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> fn, Executor executor) {
        return then(Stage.APPLY, fn, executor);
    }

    @Override
    public final CompletableFuture<Void> thenAccept(Consumer<? super T> action) {
        return then(Stage.ACCEPT, action);
    }

    @Override
    public final CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action) {
        return then(Stage.ACCEPT, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action, Executor executor) {
        return then(Stage.ACCEPT, action, executor);
    }

    @Override
    public final CompletableFuture<Void> thenRun(Runnable action) {
        return then(Stage.RUN, action);
    }

    @Override
    public final CompletableFuture<Void> thenRunAsync(Runnable action) {
        return then(Stage.RUN, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<Void> thenRunAsync(Runnable action, Executor executor) {
        return then(Stage.RUN, action, executor);
    }

    @Override
    public final <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> fn) {
        return then(Stage.COMPOSE, fn);
    }

    @Override
    public final <U> CompletableFuture<U> thenComposeAsync(Function<? super T, ? extends CompletionStage<U>> fn) {
        return then(Stage.COMPOSE, fn, defaultExecutor());
    }

    @Override
    public final <U> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> fn, Executor executor) {
        return then(Stage.COMPOSE, fn, executor);
    }

    @Override
    public final <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> fn) {
        return then(Stage.HANDLE, fn);
    }

    @Override
    public final <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> fn) {
        return then(Stage.HANDLE, fn, defaultExecutor());
    }

    @Override
    public final <U> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> fn, Executor executor) {
        return then(Stage.HANDLE, fn, executor);
    }

    @Override
    public final CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        // orTimeout and completeOnTimeout come through here to cancel their timer.
        Class<?> type = action.getClass();
        boolean fromJdk = type.getClassLoader() == null && type.getNestHost() == CompletableFuture.class;
        return then(fromJdk ? Stage.OBSERVE : Stage.WHEN_COMPLETE, action);
    }

    @Override
    public final CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action) {
        return then(Stage.WHEN_COMPLETE, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<T> whenCompleteAsync(
            BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        return then(Stage.WHEN_COMPLETE, action, executor);
    }

    @Override
    public final CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> fn) {
        return then(Stage.RECOVER, fn);
    }

    @Override
    public final CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> fn) {
        return then(Stage.RECOVER, fn, defaultExecutor());
    }

    @Override
    public final CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> fn, Executor executor) {
        return then(Stage.RECOVER, fn, executor);
    }

    @Override
    public final CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> fn) {
        return then(Stage.RECOVER_WITH, fn);
    }

    @Override
    public final CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> fn) {
        return then(Stage.RECOVER_WITH, fn, defaultExecutor());
    }

    @Override
    public final CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> fn, Executor executor) {
        return then(Stage.RECOVER_WITH, fn, executor);
    }

    @Override
    public final <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn) {
        return afterBoth(other, Stage.COMBINE, fn, null);
    }

    @Override
    public final <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn) {
        return afterBoth(other, Stage.COMBINE, fn, defaultExecutor());
    }

    @Override
    public final <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> fn, Executor executor) {
        return afterBoth(other, Stage.COMBINE, fn, requireNonNull(executor));
    }

    @Override
    public final <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return afterBoth(other, Stage.ACCEPT_BOTH, action, null);
    }

    @Override
    public final <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return afterBoth(other, Stage.ACCEPT_BOTH, action, defaultExecutor());
    }

    @Override
    public final <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action, Executor executor) {
        return afterBoth(other, Stage.ACCEPT_BOTH, action, requireNonNull(executor));
    }

    @Override
    public final CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action) {
        return afterBoth(other, Stage.RUN, action, null);
    }

    @Override
    public final CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action) {
        return afterBoth(other, Stage.RUN, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<Void> runAfterBothAsync(
            CompletionStage<?> other, Runnable action, Executor executor) {
        return afterBoth(other, Stage.RUN, action, requireNonNull(executor));
    }

    @Override
    public final <U> CompletableFuture<U> applyToEither(CompletionStage<? extends T> other, Function<? super T, U> fn) {
        return afterEither(other, Stage.APPLY, fn, null);
    }

    @Override
    public final <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> fn) {
        return afterEither(other, Stage.APPLY, fn, defaultExecutor());
    }

    @Override
    public final <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> fn, Executor executor) {
        return afterEither(other, Stage.APPLY, fn, requireNonNull(executor));
    }

    @Override
    public final CompletableFuture<Void> acceptEither(CompletionStage<? extends T> other, Consumer<? super T> action) {
        return afterEither(other, Stage.ACCEPT, action, null);
    }

    @Override
    public final CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action) {
        return afterEither(other, Stage.ACCEPT, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action, Executor executor) {
        return afterEither(other, Stage.ACCEPT, action, requireNonNull(executor));
    }

    @Override
    public final CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable action) {
        return afterEither(other, Stage.RUN, action, null);
    }

    @Override
    public final CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable action) {
        return afterEither(other, Stage.RUN, action, defaultExecutor());
    }

    @Override
    public final CompletableFuture<Void> runAfterEitherAsync(
            CompletionStage<?> other, Runnable action, Executor executor) {
        return afterEither(other, Stage.RUN, action, requireNonNull(executor));
    }

    private <U> CompletableFuture<U> then(byte kind, Object function) {
        return Stage.chain(this, kind, function, null);
    }

    private <U> CompletableFuture<U> then(byte kind, Object function, Executor executor) {
        return Stage.chain(this, kind, function, requireNonNull(executor));
    }

    private <U> CompletableFuture<U> afterBoth(
            CompletionStage<?> other, byte kind, Object function, @Nullable Executor executor) {
        requireNonNull(function);
        return Stage.chain(Junction.both(this, other), kind, function, executor);
    }

    private <U> CompletableFuture<U> afterEither(
            CompletionStage<?> other, byte kind, Object function, @Nullable Executor executor) {
        requireNonNull(function);
        return Stage.chain(Junction.either(this, other), kind, function, executor);
    }
}
