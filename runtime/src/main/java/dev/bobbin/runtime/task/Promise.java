package dev.bobbin.runtime.task;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A future of Bobbin's: a {@link Task}, or a {@link Stage} chained on one. It differs from its superclass in two ways.
 * It notices when a failure is read or handled, and a thread that waits for it goes through {@link Joining} first.
 */
abstract class Promise<T extends @Nullable Object> extends LinkedFuture<T> {
    /** Returns the pool whose habits decide how to wait for this future. */
    abstract @Nullable Owner owner();

    @Override
    public final T join() {
        if (!isDone()) {
            Joining.await(this, Joining.Mode.JOIN);
        }
        try {
            return super.join();
        } catch (CompletionException e) {
            markRead();
            throw e;
        }
    }

    @Override
    public final T get() throws InterruptedException, ExecutionException {
        if (!isDone()) {
            Joining.await(this, Joining.Mode.GET);
        }
        try {
            return super.get();
        } catch (ExecutionException e) {
            markRead();
            throw e;
        }
    }

    @Override
    public final T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (unit.toNanos(timeout) > 0 && !isDone()) {
            Joining.await(this, Joining.Mode.TIMED_GET);
        }
        try {
            return super.get(timeout, unit);
        } catch (ExecutionException e) {
            markRead();
            throw e;
        }
    }

    /** Does what {@code get} does short of blocking, and without reading the result. */
    public final void helpOrSpin() {
        Joining.await(this, Joining.Mode.GET);
    }

    @Override
    public final T getNow(T valueIfAbsent) {
        return isDone() ? join() : valueIfAbsent;
    }

    /** Overrides {@code Future.exceptionNow} from Java 19 on. */
    @SuppressWarnings("MissingOverride") // The class is compiled for 17.
    public final Throwable exceptionNow() {
        try {
            if (isCompletedExceptionally() && !isCancelled()) {
                join();
            }
        } catch (CompletionException e) {
            return e.getCause() != null ? e.getCause() : e;
        }
        throw new IllegalStateException("The task has not failed.");
    }

    /** Another future's {@code thenCompose} or {@code thenCombine} calls this, and then carries the failure away. */
    @Override
    public final CompletableFuture<T> toCompletableFuture() {
        Lineage lineage = lineage();
        if (lineage.followers == 0) {
            lineage.markRead();
        }
        return this;
    }

    @Override
    public final CompletionStage<T> minimalCompletionStage() {
        markRead();
        return super.minimalCompletionStage();
    }

    @Override
    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> fn) {
        markRead();
        return super.handle(fn);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> fn) {
        markRead();
        return super.handleAsync(fn);
    }

    @Override
    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> fn, Executor executor) {
        markRead();
        return super.handleAsync(fn, executor);
    }

    @Override
    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> fn) {
        markRead();
        return super.exceptionally(fn);
    }

    @Override
    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> fn) {
        markRead();
        return super.exceptionallyAsync(fn);
    }

    @Override
    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> fn, Executor executor) {
        markRead();
        return super.exceptionallyAsync(fn, executor);
    }

    @Override
    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> fn) {
        markRead();
        return super.exceptionallyCompose(fn);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> fn) {
        markRead();
        return super.exceptionallyComposeAsync(fn);
    }

    @Override
    public CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> fn, Executor executor) {
        markRead();
        return super.exceptionallyComposeAsync(fn, executor);
    }

    @Override
    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        // orTimeout and completeOnTimeout come through here to cancel their timer, and ignore the failure.
        if (action.getClass().getNestHost() != CompletableFuture.class) {
            markRead();
        }
        return super.whenComplete(action);
    }

    @Override
    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action) {
        markRead();
        return super.whenCompleteAsync(action);
    }

    @Override
    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        markRead();
        return super.whenCompleteAsync(action, executor);
    }

    /** The inherited one would set the result without going through {@link #complete}. */
    @Override
    public final CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
        var unused = CompletableFuture.supplyAsync(supplier, executor).whenComplete((value, failure) -> {
            boolean unusedWon = failure == null ? complete(value) : completeExceptionally(failure);
        });
        return this;
    }

    private void markRead() {
        if (!isDone() || isCompletedExceptionally()) {
            lineage().markRead();
        }
    }
}
