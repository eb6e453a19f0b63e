package dev.bobbin.runtime.engine;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.RejectionHandler;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.task.Guest;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Phase;
import dev.bobbin.runtime.task.Runner;
import dev.bobbin.runtime.task.Stage;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What becomes of a task that got no place, because its pool is full or is closing. Returns as {@link Admission} does. */
final class Overflow {
    private final Engine engine;

    Overflow(Engine engine) {
        this.engine = engine;
    }

    @Nullable
    RejectedExecutionException admit(Task<?> task, @Nullable CallExtras extras) {
        if (engine.lifecycle.isGuarded() && engine.lifecycle.acceptsCaller() && engine.places.tryTakePastGuard()) {
            return engine.admission.place(task, extras);
        }
        if (!engine.lifecycle.acceptsCaller()) {
            return barred(task, extras);
        }
        if (extras != null && extras.expiry != null) {
            extras.expiry.start();
        }
        Policy own = task.site().policy();
        RejectionHandler handler = engine.spec().rejectionHandler().orElse(null);
        if (own == Policy.POOL_DEFAULT && handler != null) {
            return consult(handler, task, extras);
        }
        return apply(own, task, extras);
    }

    /**
     * Drops or runs a {@code Runnable} without a task around it, where the pool is full and its policy needs none. An
     * overloaded pool has no time to spare. Returns false if it has done nothing.
     */
    boolean settleBare(Runnable runnable) {
        PoolSpec spec = engine.spec();
        boolean drops = spec.policy() == Policy.DISCARD && !Submitted.isNeverDiscarded(runnable);
        // A worker has to keep its own task's interrupts from the one that it runs inside.
        boolean runs = spec.policy() == Policy.CALLER_RUNS && Worker.calling() == null;
        if (!(drops || runs) || spec.rejectionHandler().isPresent() || !engine.places.isFullAndOpen()) {
            return false;
        }
        if (drops) {
            engine.tally.droppedBare();
        } else {
            engine.tally.runsBareOnCaller();
            Runner.runBare(engine, runnable, false);
        }
        return true;
    }

    private @Nullable RejectedExecutionException barred(Task<?> task, @Nullable CallExtras extras) {
        if (!engine.lifecycle.runsOnCallers()) {
            return engine.refusal(task, "it is shut down", null);
        }
        if (holdsKey(extras)) {
            return runOnCaller(task, extras);
        }
        engine.places.force();
        return engine.admission.place(task, extras);
    }

    private @Nullable RejectedExecutionException consult(
            RejectionHandler handler, Task<?> task, @Nullable CallExtras extras) {
        Verdict verdict = new Verdict(engine, task.taskName());
        try {
            handler.handle(verdict);
        } catch (RejectedExecutionException refusal) {
            return refusal;
        } catch (Throwable e) {
            return engine.refusal(task, "it is full, and its rejection handler failed", e);
        }
        Executor executor = verdict.executor();
        if (executor == null) {
            return apply(verdict.policy(), task, extras);
        }
        return holdsKey(extras) ? runOn(executor, task, extras) : awaitKey(task, extras);
    }

    private @Nullable RejectedExecutionException apply(Policy policy, Task<?> task, @Nullable CallExtras extras) {
        return switch (policy) {
            case POOL_DEFAULT -> apply(engine.spec().policy(), task, extras);
            case ABORT -> full(task);
            case CALLER_RUNS -> holdsKey(extras) ? runOnCaller(task, extras) : awaitKey(task, extras);
            case BLOCK -> engine.isOwnWorker() ? apply(Policy.CALLER_RUNS, task, extras) : block(task, extras);
            case DISCARD -> discard(task);
            case DISCARD_OLDEST -> discardOldest(task, extras);
            case NEW_THREAD -> holdsKey(extras) ? runOnNewThread(task, extras) : awaitKey(task, extras);
        };
    }

    private RejectedExecutionException full(Task<?> task) {
        return engine.refusal(task, "it is full", null);
    }

    /** Returns whether the task may run outside the queue: it has no key, or has just taken a free one. */
    private static boolean holdsKey(@Nullable CallExtras extras) {
        return extras == null || extras.turn == null || extras.turn.tryHold();
    }

    /** A call whose key is busy needs a place to wait in. Nobody blocks for one that only they could free. */
    private @Nullable RejectedExecutionException awaitKey(Task<?> task, @Nullable CallExtras extras) {
        boolean holder = extras != null && extras.turn != null && extras.turn.isHeldByCaller();
        return holder || engine.isOwnWorker() ? full(task) : block(task, extras);
    }

    private @Nullable RejectedExecutionException runOnCaller(Task<?> task, @Nullable CallExtras extras) {
        arm(extras);
        engine.tally.runsOnCaller();
        // Nobody has the future yet, so a worker can only be waiting for the key.
        if (extras != null && extras.turn != null) {
            runAwaited(task);
        } else {
            Runner.runBorrowed(task);
        }
        return null;
    }

    /** Runs a task that the pool's workers may be waiting for, on whatever thread this is. */
    private void runAwaited(Task<?> task) {
        if (engine.isOwnWorker()) {
            Runner.runBorrowed(task);
        } else {
            Guest.run(task);
        }
    }

    private @Nullable RejectedExecutionException runOnNewThread(Task<?> task, @Nullable CallExtras extras) {
        if (engine.host.driver != null) {
            return runOnCaller(task, extras);
        }
        arm(extras);
        boolean started = engine.workers.startOneOff(task);
        engine.host.keeper.ensurePresent();
        return started ? null : engine.refusal(task, "it is full, and has no more one-off threads", null);
    }

    private @Nullable RejectedExecutionException runOn(Executor executor, Task<?> task, @Nullable CallExtras extras) {
        arm(extras);
        // Tracked, so that closing cancels the task if the other executor has dropped it.
        engine.track(task);
        if (!task.isDetached()) {
            Stage.observe(task, (value, failure) -> engine.untrack(task));
        }
        try {
            executor.execute(() -> {
                runAwaited(task);
                if (task.isDetached()) {
                    engine.untrack(task);
                }
            });
            return null;
        } catch (Throwable e) {
            engine.untrack(task);
            return engine.refusal(task, "it is full, and so is the executor that its rejection handler chose", e);
        }
    }

    private static void arm(@Nullable CallExtras extras) {
        if (extras != null && extras.expiry != null) {
            extras.expiry.arm();
        }
    }

    private @Nullable RejectedExecutionException block(Task<?> task, @Nullable CallExtras extras) {
        long limit = Math.min(Durations.nanos(engine.spec().blockTimeout()), Batch.nanosLeft(task));
        if (extras != null && extras.expiry != null) {
            limit = Math.min(limit, extras.expiry.nanosLeft());
        }
        if (awaitPlace(limit)) {
            return engine.admission.place(task, extras);
        }
        if (!engine.lifecycle.acceptsCaller()) {
            return barred(task, extras);
        }
        boolean interrupted = Thread.currentThread().isInterrupted();
        return engine.refusal(
                task, interrupted ? "it is full, and the caller was interrupted" : "it stayed full", null);
    }

    private boolean awaitPlace(long nanos) {
        Thread self = Thread.currentThread();
        long start = System.nanoTime();
        try {
            long nap = Vacancies.FIRST_LOOK_NANOS;
            while (true) {
                nap = engine.vacancies.enlist(self)
                        ? Vacancies.FIRST_LOOK_NANOS
                        : Math.min(2 * nap, Vacancies.LONGEST_NAP_NANOS);
                if (!engine.lifecycle.acceptsCaller()) {
                    return false;
                }
                if (engine.places.tryTakePastGuard()) {
                    return true;
                }
                long left = nanos - (System.nanoTime() - start);
                if (left <= 0 || self.isInterrupted()) {
                    return false;
                }
                LockSupport.parkNanos(engine, Math.min(nap, left));
            }
        } finally {
            engine.vacancies.leave(self, engine.places);
        }
    }

    private @Nullable RejectedExecutionException discard(Task<?> task) {
        if (Submitted.isNeverDiscarded(task)) {
            return engine.refusal(task, "it is full, and a task that is a Future is never discarded", null);
        }
        task.withdraw(Outcome.DISCARDED, "The task was discarded because its pool was full.");
        return null;
    }

    /** The newcomer takes its place before the victim frees one, so that no other caller can slip in between. */
    private @Nullable RejectedExecutionException discardOldest(Task<?> task, @Nullable CallExtras extras) {
        if (!engine.places.tryTakeExtra()) {
            return barred(task, extras);
        }
        if (engine.discards().dropOldest()) {
            return engine.admission.place(task, extras);
        }
        // A phase that holds a place without being queued, so that ending the task gives the extra place back.
        task.admit(Phase.KEYED);
        return discard(task);
    }
}
