package dev.bobbin.runtime.core;

import dev.bobbin.runtime.queue.TombstoneSweeper;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TaskScheduler;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.timer.CoarseClock;
import dev.bobbin.runtime.worker.WorkerCallbacks;
import org.jspecify.annotations.Nullable;

/** Keeps a pool's books for its tasks and its workers. */
public final class TaskAccounting implements TaskScheduler, WorkerCallbacks {
    private final PoolCounters counters;
    private final CapacityPermits permits;
    private final BlockedSubmitters blockedSubmitters;
    private final TombstoneSweeper sweeper;
    private final TaskList tracked;
    private final RunState runState;
    private final Housekeeper housekeeper;
    private final ExecutionMode mode;
    private final CoarseClock clock;

    public TaskAccounting(
            PoolCounters counters,
            CapacityPermits permits,
            BlockedSubmitters blockedSubmitters,
            TombstoneSweeper sweeper,
            TaskList tracked,
            RunState runState,
            Housekeeper housekeeper,
            ExecutionMode mode,
            CoarseClock clock) {
        this.counters = counters;
        this.permits = permits;
        this.blockedSubmitters = blockedSubmitters;
        this.sweeper = sweeper;
        this.tracked = tracked;
        this.runState = runState;
        this.housekeeper = housekeeper;
        this.mode = mode;
        this.clock = clock;
    }

    @Override
    public void count(@Nullable Outcome outcome) {
        if (outcome != null) {
            counters.count(outcome);
        }
    }

    @Override
    public void withdrawn(byte state, @Nullable Outcome outcome) {
        if (state == TaskState.NEW) {
            counters.countWithoutPermit();
        }
        count(outcome);
        if (TaskState.holdsPermit(state)) {
            releasePermit();
        }
        if (state == TaskState.QUEUED) {
            onTombstone();
        }
    }

    @Override
    public void releasePermit() {
        counters.countReleased();
        permitReleased();
    }

    @Override
    public void reacquirePermit() {
        permits.force();
        counters.countExtraPermit();
    }

    @Override
    public TaskList.Entry track(Task<?> task) {
        housekeeper.ensurePresent();
        return tracked.add(task, clock.now());
    }

    @Override
    public void finished(TaskList.@Nullable Entry entry) {
        if (entry != null) {
            tracked.remove(entry);
        }
        runState.mayBeEmpty();
    }

    @Override
    public long permitsHeld() {
        return permits.held();
    }

    @Override
    public void permitReleased() {
        blockedSubmitters.wakeOne();
    }

    @Override
    public void onTombstone() {
        sweeper.onTombstone();
    }

    @Override
    public void workerExited() {
        runState.mayBeEmpty();
    }

    @Override
    public boolean runWithoutWorkers() {
        return mode.takeOverWork();
    }
}
