package dev.bobbin.runtime.core;

import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.task.Cancellation;
import dev.bobbin.runtime.task.FunctionTask;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.TaskHooks;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Ends the tasks that a pool has accepted and cannot see through, so that none of them vanishes. */
public final class TaskAborter {
    private static final String NOT_STARTED = "The pool was stopped before the task could start.";

    private final RunQueue queue;
    private final WorkerSet workers;
    private final TaskList tracked;
    private final TaskEnvironment pool;
    private final Rejections rejections;

    public TaskAborter(
            RunQueue queue, WorkerSet workers, TaskList tracked, TaskEnvironment pool, Rejections rejections) {
        this.queue = queue;
        this.workers = workers;
        this.tracked = tracked;
        this.pool = pool;
        this.rejections = rejections;
    }

    /** What becomes of the tasks that are given up: a report each, or else they are collected here. */
    public static final class Disposal {
        private final boolean reported;
        private final List<Runnable> executed = new ArrayList<>();
        private int voidCalls;

        public Disposal(boolean reported) {
            this.reported = reported;
        }

        /** Returns the tasks that came through {@code execute}, as they were passed in. */
        public List<Runnable> executed() {
            return executed;
        }

        public int voidCalls() {
            return voidCalls;
        }
    }

    /**
     * Rejects the waiting tasks of a pool that has no thread and cannot start one.
     *
     * @param own the caller's own entry, which is taken out but left for the caller to end
     * @return the rejection for that entry, or null if it was not there
     */
    public @Nullable RejectedExecutionException rejectWaiting(@Nullable Object own) {
        StackGuard.checkDeep();
        RejectedExecutionException ownRejection = null;
        Throwable cause;
        Object entry;
        while ((cause = workers.startFailure()) != null && (entry = queue.poll()) != null) {
            RejectedExecutionException rejection;
            try {
                rejection = rejections.of(entry, "it could not start a thread", cause);
            } catch (VirtualMachineError e) {
                // Out of order, but not lost.
                queue.add(entry);
                throw e;
            }
            if (entry == own && ownRejection == null) {
                ownRejection = rejection;
            } else {
                reject(entry, rejection);
            }
        }
        pool.scheduler().finished(null);
        return ownRejection;
    }

    /** Gives up these tasks, those that have not started, in this order. */
    public void cancelWaiting(List<Task<?>> tasks, Disposal disposal) {
        for (Task<?> task : tasks) {
            cancelWaiting(task, disposal);
        }
    }

    /** Empties the queue, whose gate must be closed. */
    public void cancelQueued(Disposal disposal) {
        for (Object entry = queue.pollPastGate(); entry != null; entry = queue.pollPastGate()) {
            cancelWaiting(entry, disposal);
        }
    }

    /** Interrupts the running tasks, and cancels those that wait for a stage or for another executor. */
    public void stopStarted(Disposal disposal) {
        if (disposal.reported) {
            // Before the interrupts, which would turn some of these into failures of their own.
            for (Worker worker : workers.started()) {
                for (Object entry : worker.isBlockedInClose() ? List.of() : worker.running()) {
                    cancelStarted(entry, disposal);
                }
            }
        }
        workers.interruptAll();
        for (Task<?> task : tracked.tasks()) {
            cancelStarted(task, disposal);
        }
    }

    /** A {@code Runnable} from {@code execute} may stand for a future that nothing else would ever complete. */
    public static boolean isCancellable(Object entry) {
        return entry instanceof Task && FunctionTask.executed(entry) == null;
    }

    /** {@linkplain Task#evict Evicts} and reports one task. Returns whether that changed anything. */
    public boolean cancel(Task<?> task) {
        CapturedContext context = task.context();
        Cancellation why = cancellationOf(task, "The task was cancelled through Bobbin.cancel.");
        boolean evicted = isCancellable(task) && task.evict();
        if (evicted) {
            report(task, null, why, context);
        }
        return evicted;
    }

    private void cancelWaiting(Object entry, Disposal disposal) {
        Runnable runnable = FunctionTask.executed(entry);
        CapturedContext context = contextOf(entry);
        Cancellation why = cancellationOf(entry, NOT_STARTED);
        if (!withdraw(entry, Outcome.CANCELLED)) {
            return;
        }
        if (disposal.reported) {
            report(entry, runnable, why, context);
        } else if (runnable != null) {
            disposal.executed.add(runnable);
        } else if (entry instanceof Task<?> task && task.isDetached()) {
            disposal.voidCalls++;
        }
    }

    private void reject(Object entry, RejectedExecutionException rejection) {
        Runnable runnable = FunctionTask.executed(entry);
        CapturedContext context = contextOf(entry);
        if (runnable == null) {
            rejections.putInFuture((Task<?>) entry, rejection);
        } else if (withdraw(entry, Outcome.REJECTED)) {
            report(entry, runnable, rejection, context);
            rejections.announce(entry);
        }
    }

    private void cancelStarted(Object entry, Disposal disposal) {
        Runnable runnable = FunctionTask.executed(entry);
        CapturedContext context = contextOf(entry);
        Cancellation why = cancellationOf(entry, "The task had not ended when the pool was stopped.");
        if ((!(entry instanceof Task<?> task) || task.tryCancel(true)) && disposal.reported) {
            report(entry, runnable, why, context);
        }
    }

    /** Returns false if the entry was a tombstone. */
    private boolean withdraw(Object entry, Outcome outcome) {
        if (entry instanceof Task<?> task) {
            return task.cancelIfNotStarted(outcome, NOT_STARTED);
        }
        pool.scheduler().withdrawn(TaskState.BLOCKED, outcome);
        return true;
    }

    /** Made before the task is ended, which forgets its attempts. */
    private static Cancellation cancellationOf(Object entry, String message) {
        Cancellation why = new Cancellation(message);
        TaskHooks hooks = entry instanceof Task<?> task ? task.hooks() : null;
        if (hooks != null) {
            hooks.givingUp(why);
        }
        return why;
    }

    private static @Nullable CapturedContext contextOf(Object entry) {
        return entry instanceof Task<?> task ? task.context() : null;
    }

    private void report(Object entry, @Nullable Runnable runnable, Throwable why, @Nullable CapturedContext context) {
        String name = TaskNames.of(entry);
        pool.failures().report(name, why, context);
        try {
            if (runnable instanceof Future<?> future) {
                future.cancel(false);
            }
        } catch (Throwable e) {
            pool.failures().report(name, e, context);
        }
    }
}
