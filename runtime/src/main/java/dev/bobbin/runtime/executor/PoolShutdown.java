package dev.bobbin.runtime.executor;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.admission.KeyOrder;
import dev.bobbin.runtime.core.BlockedSubmitters;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.PoolActivity;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.core.RunState;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.schedule.DelayScheduler;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A pool's way from running to terminated, and its pausing. The package {@code group} has the overview.
 *
 * <p>A closed pool terminates when it has no scheduled task, no permit held, no tracked task and no worker. Whoever takes
 * away what may be the last of any tells the {@link RunState}, which runs this.
 */
public final class PoolShutdown implements Runnable {
    private final RunState runState;
    private final CapacityPermits permits;
    private final BlockedSubmitters blockedSubmitters;
    private final PauseGate gate;
    private final WorkerSet workers;
    private final PoolActivity activity;
    private final DelayScheduler scheduler;
    private final KeyOrder keys;
    private final CallContexts contexts;
    private final TaskAborter aborter;
    private final PoolEvents events;
    private final Log log;
    private final CountDownLatch terminated = new CountDownLatch(1);

    PoolShutdown(
            RunState runState,
            CapacityPermits permits,
            BlockedSubmitters blockedSubmitters,
            PauseGate gate,
            WorkerSet workers,
            PoolActivity activity,
            DelayScheduler scheduler,
            KeyOrder keys,
            CallContexts contexts,
            TaskAborter aborter,
            PoolEvents events,
            Log log) {
        this.runState = runState;
        this.permits = permits;
        this.blockedSubmitters = blockedSubmitters;
        this.gate = gate;
        this.workers = workers;
        this.activity = activity;
        this.scheduler = scheduler;
        this.keys = keys;
        this.contexts = contexts;
        this.aborter = aborter;
        this.events = events;
        this.log = log;
    }

    ThreadPool.State state() {
        return runState.get();
    }

    /** See {@link TaskAborter#cancel}. */
    public boolean cancel(Task<?> task) {
        return aborter.cancel(task);
    }

    synchronized void pause() {
        // After STOP the gate must stay open, so that tasks which raced with shutdownNow can finish.
        if (!runState.isStopped()) {
            gate.close();
        }
    }

    boolean isPaused() {
        return gate.isClosed();
    }

    public void resume() {
        gate.open();
        if (!workers.signalIfWorkWaits()) {
            aborter.rejectWaiting(null);
        }
        runState.mayBeEmpty();
    }

    /** Begins a drain: nothing periodic runs any more, and nothing is held back. */
    public void beginDrain() {
        scheduler.cancelPeriodic();
        contexts.beginDrain();
        resume();
    }

    /** Shows that callers from outside are being rejected, and has those that are blocked find out. */
    public void turnAwayOutsiders() {
        runState.advanceTo(ThreadPool.State.SHUTDOWN);
        blockedSubmitters.wakeAll();
    }

    public void cancelTimers(boolean exiting) {
        scheduler.cancelPending(exiting);
    }

    public void shutdown() {
        close();
        runState.advanceTo(ThreadPool.State.SHUTDOWN);
        scheduler.cancelPeriodic();
        run();
    }

    List<Runnable> shutdownNow() {
        TaskAborter.Disposal disposal = new TaskAborter.Disposal(false);
        freeze();
        abort(disposal);
        resume();
        if (disposal.voidCalls() > 0) {
            log.accept("shutdownNow cancelled " + disposal.voidCalls() + " waiting void calls on pool \""
                    + events.pool().name() + "\".");
        }
        return disposal.executed();
    }

    /** The first step of a stop: from now on no task starts, whatever the end of another lets go ahead. */
    public void freeze() {
        close();
        synchronized (this) {
            gate.close();
            runState.advanceTo(ThreadPool.State.STOP);
        }
    }

    /** The second. The third is {@link #resume}: a task that had its permit but was not yet queued runs, interrupted. */
    public void abort(TaskAborter.Disposal disposal) {
        aborter.stopStarted(disposal);
        scheduler.cancelPeriodic();
        scheduler.cancelPending(false);
        aborter.cancelWaiting(blockedTasks(), disposal);
        aborter.cancelQueued(disposal);
    }

    /** Returns the calls that may be waiting for a start condition, each ahead of those that it waits for. */
    public List<Task<?>> blockedTasks() {
        List<Task<?>> tasks = contexts.waitingCalls();
        tasks.addAll(keys.calls());
        return tasks;
    }

    /** Returns the calls that have been ended, and keep their key or slot until their work has. */
    public List<Task<?>> endedHolders() {
        List<Task<?>> tasks = new ArrayList<>();
        contexts.forEachListed((task, since) -> {
            if (task.isDecided()) {
                tasks.add(task);
            }
        });
        return tasks;
    }

    /** Cancels and reports calls that cannot start before the task that is closing has ended. */
    public void giveUp(List<Task<?>> tasks) {
        aborter.cancelWaiting(tasks, new TaskAborter.Disposal(true));
    }

    /** Terminates the pool, if it is ready to. */
    @Override
    public void run() {
        ThreadPool.State seen = runState.get();
        if ((seen == ThreadPool.State.SHUTDOWN || seen == ThreadPool.State.STOP)
                && permits.isClosed()
                && activity.isEmpty()
                && runState.advanceTo(ThreadPool.State.TIDYING)) {
            events.terminated();
            runState.advanceTo(ThreadPool.State.TERMINATED);
            terminated.countDown();
        }
    }

    boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return terminated.await(timeout, unit);
    }

    private void close() {
        StackGuard.checkDeep();
        runState.terminateWith(this);
        // First, so that no overflow thread starts in a pool that has terminated.
        workers.close();
        scheduler.stop();
        permits.close();
        blockedSubmitters.wakeAll();
    }
}
