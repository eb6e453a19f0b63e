package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Cancellation;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Ends the tasks that a pool has accepted and cannot see through, so that none of them vanishes. */
final class Leftovers {
    private static final String NOT_STARTED = "The pool was stopped before the task could start.";

    private final Engine engine;

    /** Whether each goes to the failure handler, as after a drain; otherwise {@code execute} tasks are handed back. */
    private final boolean reported;

    private final List<Runnable> executed = new ArrayList<>();
    private int voidCalls;

    Leftovers(Engine engine, boolean reported) {
        this.engine = engine;
        this.reported = reported;
    }

    /**
     * Refuses the waiting tasks of a pool that has no thread and cannot start one.
     *
     * @param own the caller's own entry, which is taken out but left for the caller to end
     * @return the refusal for that entry, or null if it was not there
     */
    static @Nullable RejectedExecutionException refuseWaiting(Engine engine, @Nullable Object own) {
        Leftovers leftovers = new Leftovers(engine, true);
        RejectedExecutionException ownRefusal = null;
        Throwable cause;
        Object entry;
        while ((cause = engine.workers.startFailure()) != null && (entry = engine.queue.poll()) != null) {
            RejectedExecutionException refusal = engine.refusal(entry, "it could not start a thread", cause);
            if (entry == own && ownRefusal == null) {
                ownRefusal = refusal;
            } else if (leftovers.refuse(entry, refusal)) {
                engine.announceRefusal(TaskNames.of(entry));
            }
        }
        engine.afterWithdrawal();
        return ownRefusal;
    }

    /** Returns the {@code execute} tasks that were given up, as they were passed in. */
    List<Runnable> executed() {
        return executed;
    }

    /** Gives up the calls that wait for the key of a task that is itself closing or exiting, and so cannot drain. */
    void giveUpBehindExcusedWorkers() {
        for (Task<?> keyed : engine.keys().behindExcusedWorkers()) {
            giveUp(keyed);
        }
    }

    /** Empties the lanes and the queue, whose gate must be closed. */
    void giveUpWaiting() {
        for (Task<?> keyed : engine.keys().calls()) {
            giveUp(keyed);
        }
        for (Object entry = engine.queue.pollPastGate(); entry != null; entry = engine.queue.pollPastGate()) {
            giveUp(entry);
        }
        if (voidCalls > 0) {
            String message =
                    "shutdownNow cancelled " + voidCalls + " waiting void calls on pool \"" + engine.name + "\".";
            engine.host.log.accept(message);
        }
    }

    /** Interrupts the running tasks, and cancels those that wait for a stage or for another executor. */
    void stopStarted() {
        if (reported) {
            // Before the interrupts, which would turn some of these into failures of their own.
            for (Worker worker : engine.workers.started()) {
                for (Object entry : worker.isExcused() ? List.of() : worker.running()) {
                    cancelStarted(entry);
                }
            }
        }
        engine.workers.interruptAll();
        for (Task<?> task : engine.tracked()) {
            cancelStarted(task);
            engine.untrack(task);
        }
    }

    private void giveUp(Object entry) {
        Runnable runnable = Submitted.executed(entry);
        if (!withdraw(entry, Outcome.CANCELLED)) {
            return;
        }
        if (reported) {
            report(entry, runnable, new Cancellation(NOT_STARTED));
        } else if (runnable != null) {
            executed.add(runnable);
        } else if (entry instanceof Task<?> task && task.isDetached()) {
            voidCalls++;
        }
    }

    private boolean refuse(Object entry, RejectedExecutionException refusal) {
        Runnable runnable = Submitted.executed(entry);
        if (runnable == null) {
            return ((Task<?>) entry).fail(Outcome.REJECTED, refusal, false);
        }
        boolean ended = withdraw(entry, Outcome.REJECTED);
        if (ended) {
            report(entry, runnable, refusal);
        }
        return ended;
    }

    private void cancelStarted(Object entry) {
        Runnable runnable = Submitted.executed(entry);
        if ((!(entry instanceof Task<?> task) || task.tryCancel(true)) && reported) {
            report(entry, runnable, new Cancellation("The task had not ended when the pool was stopped."));
        }
    }

    /** Returns false if the entry was only a shell. */
    private boolean withdraw(Object entry, Outcome outcome) {
        if (entry instanceof Task<?> task) {
            return task.withdraw(outcome, NOT_STARTED);
        }
        engine.ended(outcome, true);
        return true;
    }

    private void report(Object entry, @Nullable Runnable runnable, Throwable why) {
        String name = TaskNames.of(entry);
        engine.report(name, why, entry instanceof Task<?> task ? task.extras() : null);
        try {
            if (runnable instanceof Future<?> future) {
                future.cancel(false);
            }
        } catch (Throwable e) {
            engine.report(name, e, null);
        }
    }
}
