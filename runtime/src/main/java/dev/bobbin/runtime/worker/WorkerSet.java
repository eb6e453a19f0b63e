package dev.bobbin.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.thread.StackGuard;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads of one pool: when one is woken, started or retired. The package's overview has the protocol. */
public final class WorkerSet {
    private final SearchState search = new SearchState();
    private final WorkerRegistry registry = new WorkerRegistry();
    private final TaskEnvironment pool;
    private final WorkerCallbacks callbacks;
    private final WorkerCounterSet counterSet;
    private final RunQueue queue;
    private final ThreadLimits limits;
    private final WorkerThreads threads;
    private final IdleWorkers idle;
    private final CrossPoolWaits crossPoolWaits;
    private final SpareThreads spares;
    private final boolean threadPerTask;
    private int blockedInClose;

    /** Whether an error has kept a signal from being given. */
    private volatile boolean signalOwed;

    public WorkerSet(
            PoolSpec spec,
            TaskEnvironment pool,
            WorkerCallbacks callbacks,
            WorkerCounterSet counterSet,
            RunQueue queue,
            ThreadFactory factory) {
        this.pool = pool;
        this.callbacks = callbacks;
        this.counterSet = counterSet;
        this.queue = queue;
        threadPerTask = spec.workload() == Workload.VIRTUAL;
        limits = new ThreadLimits(spec, callbacks);
        threads = new WorkerThreads(registry, limits, factory);
        StandbyPolicy standby = new StandbyPolicy(callbacks, counterSet);
        boolean stealing = spec.queueOrder() == QueueOrder.WORK_STEALING;
        idle = new IdleWorkers(registry, search, limits, threads, standby, queue, queue.gate(), stealing);
        crossPoolWaits = new CrossPoolWaits(registry, idle);
        spares = new SpareThreads(pool, callbacks, threads, idle, crossPoolWaits, queue.gate());
    }

    // Waking and starting.

    /**
     * Called after adding a task. If this throws, it has changed nothing.
     *
     * @return false if a thread could not be started and there is no other, so that nothing will run the waiting tasks
     */
    public boolean signal() {
        return (!threadPerTask && idle.isSearchEnough()) || !idle.canAddWorker() || wake(threadPerTask);
    }

    /** As {@link #signal}, for a caller that has added nothing but may have changed who can run what. Never throws. */
    public boolean signalIfWorkWaits() {
        try {
            boolean served = idle.isSearchEnough() || !idle.canAddWorker() || !idle.hasWork() || wake(false);
            spares.lendIfSaturated();
            crossPoolWaits.passOnIfAllWait();
            return served;
        } catch (VirtualMachineError e) {
            signalOwed = true;
            return true;
        }
    }

    /** Leaves a signal that has failed to the housekeeper. */
    public void oweSignal() {
        signalOwed = true;
    }

    public void signalIfOwed() {
        if (signalOwed) {
            signalOwed = false;
            signalIfWorkWaits();
        }
    }

    public void awaitedFromOtherPool(Wait waiting, Task<?> queued) {
        crossPoolWaits.add(waiting, queued);
    }

    /** Called by a thread that is about to block on a task: a processor is free, and the pool is not keeping up after all. */
    public void callerBlocks() {
        if (search.anyWaking()) {
            search.noteChance();
        }
        if (idle.hasStandby()) {
            StackGuard.checkShallow();
            idle.cancelStandby();
            signalIfWorkWaits();
        }
    }

    private boolean wake(boolean evenIfOneIsWaking) {
        if (queue.isPaused() || callbacks.runWithoutWorkers()) {
            return true;
        }
        if (threadPerTask || idle.hasParked()) {
            StackGuard.checkShallow();
        } else {
            StackGuard.checkDeep();
        }
        Worker parked;
        WorkerLoop fresh = null;
        synchronized (registry) {
            if ((!evenIfOneIsWaking && idle.isSearchEnough()) || !idle.canAddWorker()) {
                return true;
            }
            parked = idle.takeWarmest();
            if (parked == null) {
                if (threads.isClosing() && callbacks.permitsHeld() == 0) {
                    // Only tombstones are left, if anything, and the pool may have terminated.
                    return true;
                }
                fresh = addWorker();
            }
        }
        if (fresh != null) {
            return start(fresh) || limits.anyAtWork();
        }
        LockSupport.unpark(requireNonNull(parked).thread());
        return true;
    }

    /** Starts the core threads that are missing. */
    public void prestart() {
        WorkerLoop worker;
        do {
            if (threadPerTask || callbacks.runWithoutWorkers()) {
                return;
            }
            synchronized (registry) {
                if (threads.isClosing() || !limits.lacksCore()) {
                    return;
                }
                worker = addWorker();
            }
        } while (start(worker));
    }

    /** Called under the lock. What can run out of memory comes first. */
    private WorkerLoop addWorker() {
        WorkerLoop worker = new WorkerLoop(pool, spares, this, idle, callbacks, queue);
        threads.register(worker);
        search.startWaking();
        limits.add(worker);
        // Before the attempt: afterwards, it could wipe out the failure of a later one.
        threads.setStartFailure(null);
        return worker;
    }

    private boolean start(WorkerLoop worker) {
        Throwable failure = threads.start(worker, worker);
        if (failure != null) {
            failedToStart(failure);
        }
        return failure == null;
    }

    private void failedToStart(Throwable why) {
        threads.setStartFailure(why);
        search.stopWaking();
        // Re-check, without another attempt to start a thread: a worker may have parked meanwhile.
        if (idle.hasParked()) {
            signalIfWorkWaits();
        } else {
            try {
                spares.lendIfSaturated();
            } catch (VirtualMachineError e) {
                signalOwed = true;
            }
        }
        callbacks.workerExited();
    }

    /** Runs a task on a thread of its own. Returns false if there are too many of those, or it did not start. */
    public boolean startOverflow(Task<?> task) {
        OverflowWorker worker = new OverflowWorker(task, spares, threads, callbacks);
        synchronized (registry) {
            if (threads.isClosing() || !limits.hasRoomForOverflow(registry.overflowThreads())) {
                return false;
            }
            threads.register(worker);
            limits.add(worker);
        }
        boolean started = threads.start(worker, worker) == null;
        if (!started) {
            callbacks.workerExited();
        }
        return started;
    }

    /** Removes the workers whose threads, wrapped by a factory, died before reaching them. Returns if there were any. */
    public boolean removeNeverRun() {
        List<Worker> neverRun;
        synchronized (registry) {
            neverRun = registry.neverRun();
        }
        for (Worker worker : neverRun) {
            Throwable why =
                    new IllegalStateException("A thread from the pool's factory ended without running its task.");
            if (!threads.removeUnstarted(worker)) {
                continue;
            }
            if (worker instanceof OverflowWorker overflow) {
                overflow.reject(why);
            } else if (worker instanceof WorkerLoop) {
                failedToStart(why);
            } else {
                spares.neverRan(worker, why);
            }
            callbacks.workerExited();
        }
        return !neverRun.isEmpty();
    }

    // For the workers.

    /** Called by a new worker, which has counted as searching. */
    void arrived() {
        search.stopWaking();
    }

    boolean retireIfSurplus(Worker worker) {
        if (!limits.isOverLimit()) {
            return false;
        }
        synchronized (registry) {
            boolean retires = limits.isOverLimit();
            if (retires) {
                threads.uncount(worker);
            }
            return retires;
        }
    }

    /** Called however the worker's loop ended. */
    void exit(Worker worker) {
        synchronized (registry) {
            markBlockedInClose(worker, false);
            idle.leave(worker);
            threads.deregister(worker);
        }
        signalIfWorkWaits();
        callbacks.workerExited();
    }

    WorkerCounterSet counterSet() {
        return counterSet;
    }

    boolean isThreadPerTask() {
        return threadPerTask;
    }

    // Control.

    /** Takes on new sizes. The caller follows with {@link #adapt}, holding no lock. */
    public void resize(PoolSpec spec) {
        synchronized (registry) {
            limits.resize(spec);
        }
    }

    /** Holds the threads below the spec's maximum, for a pool that sizes itself. */
    public void tune(int threadLimit) {
        synchronized (registry) {
            limits.tune(threadLimit);
        }
        adapt();
    }

    /** Has the idle workers reconsider retiring, and starts any backlog on new threads. */
    public void adapt() {
        for (Worker worker : started()) {
            if (worker.idle) {
                LockSupport.unpark(worker.thread());
            }
        }
        signalIfWorkWaits();
    }

    /** From now on a worker retires instead of parking. Work that turns up later gets a new one. */
    public void close() {
        threads.close();
        adapt();
    }

    public void interruptAll() {
        threads.interruptAll();
    }

    /** Notes that a worker waits for its own pool to drain, so that a compensation thread may start; or that it no longer does. */
    public void setBlockedInClose(Worker worker, boolean blocked) {
        synchronized (registry) {
            markBlockedInClose(worker, blocked);
        }
        adapt();
    }

    private void markBlockedInClose(Worker worker, boolean blocked) {
        if (worker.blockedInClose != blocked) {
            worker.blockedInClose = blocked;
            blockedInClose += blocked ? 1 : -1;
            limits.allowCompensation(worker.role == Worker.Role.OVERFLOW ? 0 : blocked ? 1 : -1);
        }
    }

    // Figures.

    /** Returns whether a worker is one of this pool's. */
    @SuppressWarnings("ReferenceEquality") // A pool has one environment.
    public boolean includes(@Nullable Worker worker) {
        return worker != null && worker.environment() == pool;
    }

    public int threads() {
        return limits.threads();
    }

    public int largest() {
        return threads.largest();
    }

    /** Returns, as a hint, how many regular workers are not parked. */
    public int awake() {
        return idle.awake();
    }

    /** Returns, as a hint, whether the only worker that is not parked is still being woken. */
    public boolean wereAsleep() {
        return idle.wereAsleep();
    }

    /** Returns, as a hint, whether tasks stream through the pool so fast that a worker has stepped aside. */
    public boolean hasStandby() {
        return idle.hasStandby();
    }

    /** Returns whether some worker is free to run tasks, sooner or later. */
    public boolean anyAtWork() {
        return limits.anyAtWork();
    }

    /** Returns how many queued tasks are about to get a thread: one that is searching, parked or may be started. */
    public int freeThreads() {
        if (queue.isPaused() || !idle.hasFreeWorker(startFailure() == null)) {
            return 0;
        }
        int busy = 0;
        for (Worker worker : started()) {
            busy += worker.role == Worker.Role.REGULAR && worker.bodies() > 0 ? 1 : 0;
        }
        return Math.max(0, (limits.mayGrow() ? limits.limit() : limits.threads()) - busy);
    }

    /** Returns why the latest attempt to start a thread failed, or null if it worked. */
    public @Nullable Throwable startFailure() {
        return threads.startFailure();
    }

    /** Returns the workers whose threads are running, in any role. */
    public List<Worker> started() {
        synchronized (registry) {
            return registry.started();
        }
    }

    /** Returns the threads that have deregistered but may not have ended yet. */
    public List<Thread> exiting() {
        synchronized (registry) {
            return registry.exiting();
        }
    }

    /** Returns whether every worker is parked or blocked in a close, and so is in no task or callback to be waited for. */
    public boolean areAtRest() {
        synchronized (registry) {
            return registry.size() == idle.parked() + threads.idleSpares() + blockedInClose;
        }
    }

    public boolean anyBlockedInClose() {
        synchronized (registry) {
            return blockedInClose > 0;
        }
    }

    public boolean areGone() {
        synchronized (registry) {
            return registry.size() == 0;
        }
    }
}
