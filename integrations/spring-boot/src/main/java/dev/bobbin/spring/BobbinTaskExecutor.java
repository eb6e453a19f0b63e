package dev.bobbin.spring;

import dev.bobbin.pool.ThreadPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.util.function.SingletonSupplier;

/**
 * One of Bobbin's pools as Spring's executor. Its futures are the pool's own, so each finishes even if its task is given
 * up. A rejection is thrown as a {@link TaskRejectedException}.
 */
public sealed class BobbinTaskExecutor implements AsyncTaskExecutor permits BobbinTaskScheduler {
    private final SingletonSupplier<Target> target;

    /** Where tasks go, and what wraps them first. */
    record Target(ThreadPool pool, @Nullable TaskDecorator decorator) {}

    /** Creates an executor on this pool. Closing the pool remains its Bobbin's business. */
    public BobbinTaskExecutor(ThreadPool pool) {
        this(() -> new Target(pool, null));
    }

    /** The target is looked up at first use, since Spring makes its executor before much of what a Bobbin needs. */
    BobbinTaskExecutor(Supplier<Target> target) {
        this.target = SingletonSupplier.of(target);
    }

    /** Returns the pool that runs the tasks. */
    public final ThreadPool pool() {
        return target.obtain().pool();
    }

    @Override
    public final void execute(Runnable task) {
        try {
            pool().execute(decorate(task));
        } catch (RejectedExecutionException e) {
            throw rejection(e);
        }
    }

    @Override
    public final Future<?> submit(Runnable task) {
        try {
            return pool().submit(decorate(task));
        } catch (RejectedExecutionException e) {
            throw rejection(e);
        }
    }

    @Override
    public final <T> CompletableFuture<T> submit(Callable<T> task) {
        try {
            return pool().submit(decorate(task));
        } catch (RejectedExecutionException e) {
            throw rejection(e);
        }
    }

    @Override
    public final CompletableFuture<Void> submitCompletable(Runnable task) {
        return submitCompletable(Executors.<Void>callable(task, null));
    }

    @Override
    public final <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
        return submit(() -> {
            try {
                return task.call();
            } catch (Throwable e) {
                throw wrapped(e);
            }
        });
    }

    final Runnable decorate(Runnable task) {
        TaskDecorator decorator = target.obtain().decorator();
        return decorator == null ? task : decorator.decorate(task);
    }

    final <T extends @Nullable Object> Callable<T> decorate(Callable<T> task) {
        TaskDecorator decorator = target.obtain().decorator();
        return decorator == null ? task : new DecoratedCallable<>(task, decorator);
    }

    /** Spring's futures hold a failure in this wrapper, and callbacks written for them ask for its cause. */
    static CompletionException wrapped(Throwable failure) {
        return failure instanceof CompletionException already ? already : new CompletionException(failure);
    }

    static TaskRejectedException rejection(RejectedExecutionException cause) {
        return new TaskRejectedException(String.valueOf(cause.getMessage()), cause);
    }
}
