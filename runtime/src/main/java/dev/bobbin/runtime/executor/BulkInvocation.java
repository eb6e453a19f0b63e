package dev.bobbin.runtime.executor;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.admission.BlockingSubmit;
import dev.bobbin.runtime.task.FunctionTask;
import dev.bobbin.runtime.task.Junction;
import dev.bobbin.runtime.task.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One call of {@code invokeAll} or {@code invokeAny}. However it ends, no task of its own is left unfinished. */
final class BulkInvocation<T> {
    static final long UNTIMED = Long.MAX_VALUE;

    private final ThreadPool pool;
    private final Admission admission;
    private final List<Task<T>> tasks;
    private final Deadline deadline;

    /** Checks every element first, so that a null leaves nothing half submitted. */
    BulkInvocation(ThreadPool pool, Admission admission, Collection<? extends Callable<T>> bodies, long limitNanos) {
        this.pool = pool;
        this.admission = admission;
        deadline = new Deadline(System.nanoTime(), Math.max(limitNanos, 0));
        tasks = new ArrayList<>(bodies.size());
        for (Callable<T> body : bodies) {
            Task<T> task = new Member<>(body, deadline);
            task.bind(admission.executorMethod(), false);
            tasks.add(task);
        }
    }

    List<Future<T>> all() throws InterruptedException {
        try {
            for (int i = 0; i < tasks.size() && deadline.nanosLeft() > 0; i++) {
                submit(tasks.get(i));
            }
            // The last usually ends last, and waiting for all at once costs a link for each that has not.
            if (!tasks.isEmpty()) {
                tasks.get(tasks.size() - 1).awaitBriefly();
            }
            get(Junction.ended(tasks));
        } catch (TimeoutException e) {
            // The caller finds the tasks that were cut short cancelled.
        } catch (ExecutionException e) {
            throw new AssertionError("This future only ever succeeds.", e);
        } finally {
            cancelUnfinished();
        }
        return new ArrayList<>(tasks);
    }

    T any() throws InterruptedException, ExecutionException, TimeoutException {
        if (tasks.isEmpty()) {
            throw new IllegalArgumentException("invokeAny needs at least one task.");
        }
        CompletableFuture<T> first = Junction.anySuccess(tasks);
        try {
            for (int i = 0; i < tasks.size() && !first.isDone() && deadline.nanosLeft() > 0; i++) {
                submit(tasks.get(i));
            }
            return get(first);
        } finally {
            cancelUnfinished();
        }
    }

    /** A wait for room is part of the whole wait, and ends as that does. */
    private void submit(Task<T> task) throws InterruptedException, TimeoutException {
        try {
            admission.submit(task, true);
        } catch (RejectedExecutionException rejection) {
            if (pool.isShutdown()) {
                throw rejection;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException(rejection.getMessage());
            }
            if (deadline.nanosLeft() <= 0) {
                throw new TimeoutException(rejection.getMessage());
            }
            throw rejection;
        }
    }

    private <V extends @Nullable Object> V get(CompletableFuture<V> future)
            throws InterruptedException, ExecutionException, TimeoutException {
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

    private static final class Member<T> extends FunctionTask<T> implements BlockingSubmit.Impatient {
        private Deadline deadline;

        Member(Callable<T> body, Deadline deadline) {
            super(body);
            this.deadline = deadline;
        }

        @Override
        public long nanosLeft() {
            return deadline.nanosLeft();
        }
    }
}
