package dev.bobbin.runtime.group;

import dev.bobbin.runtime.admission.CallContext;
import dev.bobbin.runtime.core.Cohort;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits, under one deadline, for some pools to fall quiet. */
final class Quiescence implements AutoCloseable {
    private static final long FIRST_PAUSE_NANOS = 20_000;
    private static final long MAX_PAUSE_NANOS = 5_000_000;

    private final List<PoolParts> pools;
    private final HeldWork held;
    private final ExecutionMode mode;
    private final DrainGate gate;
    private final Recovery recovery;
    private final long deadline;
    private final boolean timePasses;

    /** The workers that this wait has marked as blocked in close. */
    private final Map<Worker, WorkerSet> marked = new HashMap<>();

    /** @param timePasses whether a test's clock moves on to the deadline, if nothing else is left to happen */
    Quiescence(List<PoolParts> pools, HeldWork held, SharedServices shared, long limitNanos, boolean timePasses) {
        this.pools = pools;
        this.held = held;
        this.mode = shared.mode();
        this.gate = shared.drainGate();
        this.recovery = shared.recovery();
        this.deadline = Timer.after(mode.timer().now(), limitNanos);
        this.timePasses = timePasses;
        Worker caller = Worker.calling();
        for (PoolParts pool : pools) {
            if (pool.activity().hasTracked()) {
                pool.activity().untrackIfEndingOn(Thread.currentThread()::equals);
            }
            if (caller != null && pool.workers().includes(caller)) {
                mark(caller, pool.workers());
            }
        }
    }

    long deadline() {
        return deadline;
    }

    /** What a drain waits for, each including those before. */
    enum Goal {
        EARLIER_WORK,
        OUTSIDERS_WORK,
        TIMERS_WORK,
        QUIET,

        /** For pools whose timers are cancelled: a task may have been falling due just then. */
        EMPTY
    }

    /** Returns false if the deadline passed, or the calling thread is interrupted, before the goal was reached. */
    boolean await(Goal goal) {
        for (long pause = FIRST_PAUSE_NANOS; !isReached(goal); pause = longer(pause)) {
            if (!rest(pause)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link #await(Goal)}, for the tasks that have started by now; if {@code exiting}, not those of other hooks. */
    boolean awaitStarted(boolean exiting) {
        List<Task<?>> started = new ArrayList<>();
        for (PoolParts pool : pools) {
            // In this order, since a task is tracked before it leaves its worker.
            for (Worker worker : pool.workers().started()) {
                started.addAll(HeldWork.runningIn(worker));
            }
            started.addAll(pool.activity().tracked());
        }
        if (exiting && !started.isEmpty()) {
            started.removeIf(task -> gate.outlivesDrain(cohortOf(task)));
        }
        for (long pause = FIRST_PAUSE_NANOS; !started.isEmpty() && anyGoesOn(started); pause = longer(pause)) {
            if (!rest(pause)) {
                return false;
            }
        }
        return true;
    }

    /** Removes the tasks that have ended or never will, and returns whether any is left. */
    private boolean anyGoesOn(List<Task<?>> tasks) {
        tasks.removeIf(Task::isDecided);
        tasks.removeAll(held.stuckAmong(tasks));
        return !tasks.isEmpty();
    }

    private static long longer(long pause) {
        return Math.min(pause * 2, MAX_PAUSE_NANOS);
    }

    /** Returns false if waiting longer would change nothing. */
    private boolean rest(long pause) {
        if (pause == MAX_PAUSE_NANOS) {
            if (mode.hasThreads()) {
                held.lookAtCallbacks();
            }
            markStuckWorkers();
        }
        return mode.awaitProgress(pause, deadline, timePasses);
    }

    boolean isQuiet(PoolParts pool) {
        return pool.activity().isQuiet(exemptPermits(pool, true), held.stuckTracked(pool));
    }

    /** Returns the calls that cannot start before a task that is blocked in close has ended. */
    List<Task<?>> stuckCalls(PoolParts pool) {
        return held.stuckWaiting(pool);
    }

    @Override
    public void close() {
        for (Map.Entry<Worker, WorkerSet> each : marked.entrySet()) {
            each.getValue().setBlockedInClose(each.getKey(), false);
        }
    }

    private boolean isReached(Goal goal) {
        if (recovery.hasWork()) {
            return false;
        }
        if (goal.compareTo(Goal.QUIET) < 0
                && (goal == Goal.EARLIER_WORK || gate.outsiders().isFinished())
                && (goal != Goal.TIMERS_WORK || gate.timers().isFinished())
                && earlierWorkHasEnded()) {
            return true;
        }
        // Work can move to a pool that has already been looked at, but not without arriving there.
        long before = arrivals(pools);
        for (PoolParts pool : pools) {
            if ((goal == Goal.EMPTY && pool.activity().scheduled() > 0) || !isQuiet(pool)) {
                return false;
            }
        }
        return arrivals(pools) == before;
    }

    static long arrivals(List<PoolParts> pools) {
        long sum = 0;
        for (PoolParts pool : pools) {
            sum += pool.activity().arrivals();
        }
        return sum;
    }

    /**
     * Releases are read before the count of later permits, and takings after it, so the difference is never less than
     * what the earlier work held at that moment. Work goes from a permit to being tracked, or to a worker's callbacks,
     * and from those to a new permit, so the permits are read again at the end.
     */
    private boolean earlierWorkHasEnded() {
        if (earlierPermits() > 0) {
            return false;
        }
        for (PoolParts pool : pools) {
            Set<Task<?>> stuck = held.stuckTracked(pool);
            if (pool.activity().hasTracked()
                    && pool.activity().anyTracked(task -> cohortOf(task) == null && !stuck.contains(task))) {
                return false;
            }
            for (Worker worker : pool.workers().started()) {
                if (!worker.isIdle() && !worker.isBlockedInClose() && worker.tag() == null) {
                    return false;
                }
            }
        }
        return earlierPermits() <= 0;
    }

    private long earlierPermits() {
        long permits = 0;
        for (PoolParts pool : pools) {
            permits -= exemptPermits(pool, false) + pool.activity().permitsReleased();
        }
        permits -= gate.laterPermits();
        for (PoolParts pool : pools) {
            permits += pool.activity().permitsTaken();
        }
        return permits;
    }

    /** @param later whether to count the stuck calls that came during the drain, which the gate counts too */
    private long exemptPermits(PoolParts pool, boolean later) {
        if (pool.activity().permitsHeld() == 0) {
            return 0;
        }
        long permits = 0;
        for (Task<?> call : held.stuckWithPermits(pool)) {
            permits += later || cohortOf(call) == null ? 1 : 0;
        }
        for (Worker worker : pool.workers().started()) {
            permits += worker.isBlockedInClose() ? worker.permitsHeld() : 0;
        }
        return permits;
    }

    private static @Nullable Cohort cohortOf(Task<?> task) {
        return task.hooks() instanceof CallContext call ? call.cohort() : null;
    }

    private void markStuckWorkers() {
        Set<BobbinFuture<?>> futures = held.futures();
        boolean exiting = isJvmExiting();
        if (futures.isEmpty() && !exiting) {
            return;
        }
        for (PoolParts pool : pools) {
            if (exiting) {
                pool.activity().untrackIfEndingOn(Quiescence::isInExit);
            }
            for (Worker worker : pool.workers().started()) {
                if (worker.waitsBehind(futures) || (exiting && !worker.isIdle() && isInExit(worker.thread()))) {
                    mark(worker, pool.workers());
                }
            }
        }
    }

    private void mark(Worker worker, WorkerSet workers) {
        if (!worker.isBlockedInClose()) {
            marked.put(worker, workers);
            workers.setBlockedInClose(worker, true);
        }
    }

    /** The gate knows only if the Bobbin has a hook of its own. A thread that runs is no hook, so none is removed. */
    private static boolean isJvmExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        }
    }

    /** A task that has called {@code System.exit} never returns. Only its stack tells. */
    private static boolean isInExit(Thread thread) {
        if (thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.TIMED_WAITING) {
            return false;
        }
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (HeldCallbacks.isExit(frame)) {
                return true;
            }
        }
        return false;
    }
}
