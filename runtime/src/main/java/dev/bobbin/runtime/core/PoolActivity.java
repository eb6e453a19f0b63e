package dev.bobbin.runtime.core;

import dev.bobbin.pool.PoolStats;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;

/** Reads what a pool is doing, while it runs on. */
public final class PoolActivity {
    private final CapacityPermits permits;
    private final PoolCounters counters;
    private final ScheduleCounters schedule;
    private final TaskList tracked;
    private final WorkerSet workers;

    public PoolActivity(
            CapacityPermits permits,
            PoolCounters counters,
            ScheduleCounters schedule,
            TaskList tracked,
            WorkerSet workers) {
        this.permits = permits;
        this.counters = counters;
        this.schedule = schedule;
        this.tracked = tracked;
        this.workers = workers;
    }

    public PoolStats stats() {
        int active = 0;
        int running = 0;
        for (Worker worker : workers.started()) {
            active += worker.hasLentTurn() ? 0 : worker.bodies();
            running += worker.permitsHeld();
        }
        long neverDue = schedule.cancelled();
        long extraPermits = counters.extraPermits();
        long succeeded = counters.outcomes(Outcome.SUCCEEDED);
        long failed = counters.outcomes(Outcome.FAILED);
        long rejected = counters.outcomes(Outcome.REJECTED);
        long discarded = counters.outcomes(Outcome.DISCARDED);
        long cancelled = counters.outcomes(Outcome.CANCELLED) + neverDue;
        long timedOut = counters.outcomes(Outcome.TIMED_OUT);
        // Submissions are read last, so that the outcomes never exceed them.
        return new PoolStats(
                workers.threads(),
                workers.largest(),
                active,
                (int) Math.min(Math.max(permits.held() - running, 0), Integer.MAX_VALUE),
                schedule.pending(),
                arrivals() - extraPermits + neverDue,
                succeeded,
                failed,
                rejected,
                discarded,
                cancelled,
                timedOut,
                counters.ranOnCaller());
    }

    /** Returns a count that rises whenever work enters the pool. */
    public long arrivals() {
        return permits.taken() + counters.withoutPermit();
    }

    /** Returns whether the pool has never had a task or a thread. */
    public boolean isUnused() {
        return permits.takenHint() == 0 && counters.withoutPermit() == 0 && workers.threads() == 0;
    }

    public long permitsTaken() {
        return permits.taken();
    }

    public long permitsReleased() {
        return counters.released();
    }

    public long permitsHeld() {
        return permits.held();
    }

    public WorkerSet workers() {
        return workers;
    }

    public int scheduled() {
        return schedule.pending();
    }

    public boolean hasTracked() {
        return !tracked.isEmpty();
    }

    public boolean anyTracked(Predicate<Task<?>> test) {
        return tracked.anyMatch(test);
    }

    public void forEachTracked(ObjIntConsumer<Task<?>> visit) {
        tracked.forEach(visit);
    }

    /** Stops waiting for the tracked tasks whose last steps are on a thread that passes the test. */
    public void untrackIfEndingOn(Predicate<Thread> test) {
        tracked.removeIfEndingOn(test);
    }

    /** Returns the tasks that wait for the stage that they returned, or are on another executor. */
    public List<Task<?>> tracked() {
        return tracked.tasks();
    }

    /**
     * Returns whether nothing is waiting or running, but for so many permits, these tracked tasks, and the workers that
     * are blocked in a close. A task is tracked before it releases its permit, so in this order none is missed.
     */
    public boolean isQuiet(long exemptPermits, Set<Task<?>> exemptTasks) {
        return permits.held() <= exemptPermits
                && (exemptTasks.isEmpty() ? tracked.isEmpty() : exemptTasks.containsAll(tracked.tasks()))
                && workers.areAtRest();
    }

    /** Returns whether the pool has no task, not even one that is not yet due, and no worker. */
    public boolean isEmpty() {
        return schedule.pending() == 0 && permits.held() == 0 && tracked.isEmpty() && workers.areGone();
    }
}
