package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Stage;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** One call of {@code invokeAll} or {@code invokeAny}. However it ends, no task of its own is left unfinished. */
final class Batch<T> {
    static final long UNTIMED = Long.MAX_VALUE;

    private final Pool pool;
    private final List<Submitted<T>> tasks;
    private final Deadline deadline;

    /** Checks every element first, so that a null leaves nothing half submitted. */
    Batch(Pool pool, Collection<? extends Callable<T>> bodies, long limitNanos) {
        this.pool = pool;
        deadline = new Deadline(System.nanoTime(), Math.max(limitNanos, 0));
        tasks = new ArrayList<>(bodies.size());
        for (Callable<T> body : bodies) {
            Submitted<T> task = new Member<>(body, deadline);
            task.bind(pool.engine.site, false);
            tasks.add(task);
        }
    }

    List<Future<T>> all() throws InterruptedException {
        try {
            for (int i = 0; i < tasks.size() && deadline.nanosLeft() > 0; i++) {
                submit(tasks.get(i));
            }
            for (Submitted<T> task : tasks) {
                if (!task.isDone()) {
                    awaitEnd(task);
                }
            }
        } catch (TimeoutException e) {
            // The caller finds the tasks that were cut short cancelled.
        } finally {
            cancelUnfinished();
        }
        return new ArrayList<>(tasks);
    }

    T any() throws InterruptedException, ExecutionException, TimeoutException {
        if (tasks.isEmpty()) {
            throw new IllegalArgumentException("invokeAny needs at least one task.");
        }
        CompletableFuture<T> first = Stage.following(tasks);
        AtomicInteger hopeful = new AtomicInteger(tasks.size());
        for (Submitted<T> task : tasks) {
            var unused = task.whenComplete((value, failure) -> {
                if (failure == null) {
                    first.complete(value);
                } else if (hopeful.decrementAndGet() == 0) {
                    first.completeExceptionally(new CompletionException(Stage.unwrap(failure)));
                }
            });
        }
        try {
            for (int i = 0; i < tasks.size() && !first.isDone() && deadline.nanosLeft() > 0; i++) {
                submit(tasks.get(i));
            }
            return get(first);
        } finally {
            cancelUnfinished();
        }
    }

    /** Returns how much longer the caller of {@code task} will wait, if it is part of a batch. */
    static long nanosLeft(Task<?> task) {
        return task instanceof Member<?> member ? member.deadline.nanosLeft() : UNTIMED;
    }

    /** A wait for room is part of the batch's wait, and ends as that does. */
    private void submit(Submitted<T> task) throws InterruptedException, TimeoutException {
        try {
            pool.engine.admission.submitOrThrow(task, pool.engine.site, false, Admission.UNORDERED);
        } catch (RejectedExecutionException refusal) {
            if (pool.isShutdown()) {
                throw refusal;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException(refusal.getMessage());
            }
            if (deadline.nanosLeft() <= 0) {
                throw new TimeoutException(refusal.getMessage());
            }
            throw refusal;
        }
    }

    /** Waits without reading: a failure is still the caller's to look at. */
    private void awaitEnd(Submitted<T> task) throws InterruptedException, TimeoutException {
        if (deadline.limitNanos == UNTIMED) {
            task.helpOrSpin();
        }
        if (task.isDone()) {
            return;
        }
        CompletableFuture<Boolean> ended = Stage.following(List.of(task));
        Stage.observe(task, (value, failure) -> ended.complete(true));
        try {
            get(ended);
        } catch (ExecutionException | CancellationException e) {
            throw new AssertionError("This stage only ever succeeds.", e);
        }
    }

    private <V> V get(CompletableFuture<V> future) throws InterruptedException, ExecutionException, TimeoutException {
        return deadline.limitNanos == UNTIMED ? future.get() : future.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
    }

    /** Last first, so that a worker freed by one interrupt does not start the next task. */
    private void cancelUnfinished() {
        for (int i = tasks.size() - 1; i >= 0; i--) {
            if (!tasks.get(i).isDone()) {
                tasks.get(i).cancel(true);
            }
        }
    }

    private record Deadline(long start, long limitNanos) {
        long nanosLeft() {
            return limitNanos == UNTIMED ? UNTIMED : limitNanos - (System.nanoTime() - start);
        }
    }

    private static final class Member<T> extends Submitted<T> {
        final Deadline deadline;

        Member(Callable<T> body, Deadline deadline) {
            super(body);
            this.deadline = deadline;
        }
    }
}
