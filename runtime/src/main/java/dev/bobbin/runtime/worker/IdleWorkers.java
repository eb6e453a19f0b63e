package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.thread.SpinBudget;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets a pool's regular workers spin and park, and unparks them. The package's overview has the protocol. */
final class IdleWorkers {
    private final IdleStack stack = new IdleStack();
    private final SpinBudget spinBudget = new SpinBudget();
    private final Object lock;
    private final SearchState search;
    private final ThreadLimits limits;
    private final WorkerThreads threads;
    private final StandbyPolicy standby;
    private final TaskQueue queue;
    private final PauseGate gate;
    private final boolean stealing;

    IdleWorkers(
            WorkerRegistry lock,
            SearchState search,
            ThreadLimits limits,
            WorkerThreads threads,
            StandbyPolicy standby,
            TaskQueue queue,
            PauseGate gate,
            boolean stealing) {
        this.lock = lock;
        this.search = search;
        this.limits = limits;
        this.threads = threads;
        this.standby = standby;
        this.queue = queue;
        this.gate = gate;
        this.stealing = stealing;
    }

    boolean hasWork() {
        return !gate.isClosed() && !queue.isEmpty();
    }

    boolean hasParked() {
        return !stack.isEmpty();
    }

    /**
     * Returns whether a task can be left to the workers that are searching. One that has been woken may wait milliseconds
     * for a busy processor while another is idle, so once it is overdue, a parked one is worth waking too. Not
     * under work stealing, whose workers submit too often to read the clock for it.
     */
    boolean isSearchEnough() {
        return (search.anyWaking() && (stealing || hasStandby() || !hasParked() || !isStalled()))
                || search.isSpinning();
    }

    /** While tasks end, the pool has a processor, and more workers would only compete for it. */
    private boolean isStalled() {
        if (!search.isOverdue()) {
            return false;
        }
        synchronized (lock) {
            if (!standby.seesProgress()) {
                return true;
            }
        }
        search.noteChance();
        return false;
    }

    /** Returns whether a worker could be woken or started. */
    boolean canAddWorker() {
        return !stack.isEmpty() || limits.mayGrow();
    }

    /** Returns whether some worker will look at the queue without waiting for a task to end. */
    boolean hasFreeWorker(boolean canStart) {
        return search.anySearching() || !stack.isEmpty() || (canStart && limits.mayGrow());
    }

    /** Called under the lock. Takes the warmest parked worker, which the caller then unparks; null if there is none. */
    @Nullable
    Worker takeWarmest() {
        Worker worker = stack.peek();
        if (worker != null) {
            search.noteChance();
            // Before the removal, which is what tells the worker that it is searching.
            search.startWaking();
            stack.remove(worker);
        }
        return worker;
    }

    /** Returns, as a hint, how many workers are not parked. */
    int awake() {
        return limits.threads() - stack.size();
    }

    /** Called under the lock. */
    int parked() {
        return stack.size();
    }

    /** Returns, as a hint, whether the only worker that is not parked is still being woken. */
    boolean wereAsleep() {
        return search.anyWaking() && !hasStandby() && awake() <= 1;
    }

    boolean hasStandby() {
        return standby.worker() != null;
    }

    boolean startSpinning() {
        return !search.isSpinning() && !gate.isClosed() && spinBudget.allows() && search.tryStartSpinning();
    }

    void stopSpinning(boolean found) {
        if (found) {
            spinBudget.paid();
        } else {
            spinBudget.wasted();
        }
        search.stopSpinning();
    }

    /** Parks the worker until there may be work for it. Returns false if it has retired instead. One that is in the way says how long its own tasks took. */
    boolean park(Worker worker, ParkReason why, double nanosPerTask) {
        long standbyNanos = enter(worker, why, nanosPerTask);
        // A worker that leaves a backlog while another is on standby leaves the re-check to that one, too.
        boolean covered = why == ParkReason.IN_THE_WAY && standbyNanos == 0 && hasStandby();
        for (; standbyNanos > 0; standbyNanos = continueStandby(worker)) {
            LockSupport.parkNanos(this, standbyNanos);
        }
        if (!covered && hasWork() && leave(worker)) {
            return true;
        }
        long since = System.nanoTime();
        while (worker.idle) {
            Thread.interrupted();
            long left = keepAliveLeft(since);
            if (left == Long.MAX_VALUE) {
                LockSupport.park(this);
            } else if (left > 0) {
                LockSupport.parkNanos(this, left);
            } else if (retire(worker, since)) {
                return false;
            }
        }
        search.stopWaking();
        return true;
    }

    /** Returns the worker's first timed park if it has gone on standby, and otherwise 0. */
    private long enter(Worker worker, ParkReason why, double nanosPerTask) {
        synchronized (lock) {
            // Workers with deques of their own do not get in each other's way, so even tiny tasks are worth a wake-up.
            boolean surplus = awake() > 1
                    && (why == ParkReason.IN_THE_WAY
                            || (why == ParkReason.HARDLY_NEEDED
                                    && !stealing
                                    && (hasStandby() || standby.seesStream(awake() - 1))));
            stack.push(worker);
            if (!surplus || threads.isClosing()) {
                cancelStandby();
            } else if (!hasStandby()) {
                search.startWaking();
                return standby.begin(worker, why == ParkReason.IN_THE_WAY ? nanosPerTask / (awake() + 1) : 0);
            }
            return 0;
        }
    }

    /** Returns the worker's next timed park, or 0 if it is no longer on standby. */
    private long continueStandby(Worker worker) {
        Thread.interrupted();
        synchronized (lock) {
            if (standby.worker() != worker) {
                return 0;
            }
            long nanos = threads.isClosing() || queue.hasOwnedTasks() ? 0 : standby.nextPark(awake());
            if (nanos == 0) {
                cancelStandby();
            }
            return nanos;
        }
    }

    /** Ends the search of the worker on standby, if there is one. The caller re-checks the queue. */
    void cancelStandby() {
        synchronized (lock) {
            if (hasStandby()) {
                standby.end();
                search.stopWaking();
            }
        }
    }

    private long keepAliveLeft(long since) {
        long keepAlive = threads.isClosing() ? 0 : limits.keepAliveNanos();
        return keepAlive == Long.MAX_VALUE ? keepAlive : keepAlive - (System.nanoTime() - since);
    }

    /** Returns false if a waker got there first, which leaves the worker searching. */
    boolean leave(Worker worker) {
        synchronized (lock) {
            boolean listed = worker.idle;
            if (listed) {
                stack.remove(worker);
            }
            return listed;
        }
    }

    private boolean retire(Worker worker, long since) {
        synchronized (lock) {
            boolean retires = keepAliveLeft(since) <= 0 && leave(worker);
            if (retires) {
                threads.uncount(worker);
            }
            return retires;
        }
    }
}
