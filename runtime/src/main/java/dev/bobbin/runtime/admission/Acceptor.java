package dev.bobbin.runtime.admission;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.core.TaskAborter;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskScheduler;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerCounters;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a permit for a caller's task, queues it and signals.
 *
 * <p>Any call here may meet a full stack or a full heap. Each step either happens or throws, and the handler, which can
 * call nothing, only notes what is left over. The housekeeper, who is there before the first step, then {@linkplain
 * #repair sees to it}.
 */
public final class Acceptor {
    private final CapacityPermits permits;
    private final TaskQueue ordinary;
    private final WorkerSet workers;
    private final DiscardableTasks discardable;
    private final TaskAborter aborter;
    private final TaskScheduler scheduler;
    private final Rejections rejections;
    private final Housekeeper housekeeper;
    private final boolean stealing;
    private volatile boolean poolDiscards;

    // What errors have left over. Guarded by this object's monitor.
    private int lostPermits;
    private boolean signalOwed;

    public Acceptor(
            PoolSpec spec,
            CapacityPermits permits,
            RunQueue queue,
            WorkerSet workers,
            DiscardableTasks discardable,
            TaskAborter aborter,
            TaskScheduler scheduler,
            Rejections rejections,
            Housekeeper housekeeper) {
        this.permits = permits;
        this.ordinary = queue.ordinary();
        this.workers = workers;
        this.discardable = discardable;
        this.aborter = aborter;
        this.scheduler = scheduler;
        this.rejections = rejections;
        this.housekeeper = housekeeper;
        this.stealing = spec.queueOrder() == QueueOrder.WORK_STEALING;
        this.poolDiscards = discards(spec.policy());
    }

    public void setSpec(PoolSpec spec) {
        poolDiscards = discards(spec.policy());
    }

    /** Queues a {@code Runnable} as it is. Returns false if it needs a task around it, or there is no permit. */
    boolean tryAcceptUnwrapped(Runnable runnable) {
        return !poolDiscards && tryAccept(runnable, null, null, 0);
    }

    /**
     * Accepts a task, if the pool is open and holds fewer permits than its size and {@code extra} more.
     *
     * @throws RejectedExecutionException if the pool has no thread and cannot start one; the task is left unfinished
     */
    boolean tryAccept(Task<?> task, @Nullable CallContext call, long extra) {
        return tryAccept(task, task, call, extra);
    }

    private boolean tryAccept(Object entry, @Nullable Task<?> task, @Nullable CallContext call, long extra) {
        Worker local = stealing ? localWorker() : null;
        TaskQueue own = local == null ? null : local.ownQueue();
        WorkerCounters counters = local == null || extra != 0 ? null : local.counters();
        TaskQueue target = own == null ? ordinary : own;
        housekeeper.ensurePresent();
        if (!(counters == null ? permits.tryTake(extra) : permits.tryTakePrefetching(counters))) {
            return false;
        }
        boolean permitHasOwner = false;
        boolean served;
        try {
            if (task != null) {
                task.initState(call == null ? TaskState.QUEUED : call.firstState());
                // If anything fails from here on, a task with a context is ended, which releases the permit.
                permitHasOwner = call != null;
            }
            boolean queued = call == null || startOrBlock(call);
            if (queued) {
                target.add(entry);
            }
            permitHasOwner = true;
            if (task != null && isDiscardable(task)) {
                discardable.add(task);
            }
            // The permit of a blocked task may be the one that lets a QUEUE_FIRST pool grow.
            served = queued ? workers.signal() : workers.signalIfWorkWaits();
            housekeeper.ensurePresent();
        } catch (VirtualMachineError e) {
            synchronized (this) {
                lostPermits += permitHasOwner ? 0 : 1;
                signalOwed = true;
            }
            throw e;
        }
        if (!served) {
            rejectForWantOfThreads(entry);
        }
        return true;
    }

    private static boolean startOrBlock(CallContext call) {
        if (!call.accepted()) {
            return false;
        }
        Throwable verdict = call instanceof ConditionalCall conditional ? conditional.finalVerdict() : null;
        return verdict == null || !call.task().failIfNotStarted(Outcome.FAILED, verdict);
    }

    private void rejectForWantOfThreads(Object entry) {
        RejectedExecutionException rejection = aborter.rejectWaiting(entry);
        if (rejection == null) {
            return;
        }
        if (!(entry instanceof Task)) {
            scheduler.withdrawn(TaskState.BLOCKED, Outcome.REJECTED);
            scheduler.finished(null);
            rejections.announce(entry);
        }
        throw rejection;
    }

    /** The housekeeper's visit. */
    public void repair() {
        int lost;
        boolean signals;
        synchronized (this) {
            lost = lostPermits;
            signals = signalOwed;
            lostPermits = 0;
            signalOwed = false;
        }
        for (int i = 0; i < lost; i++) {
            scheduler.withdrawn(TaskState.BLOCKED, Outcome.FAILED);
        }
        if (signals) {
            workers.oweSignal();
            scheduler.finished(null);
        }
    }

    private boolean isDiscardable(Task<?> task) {
        Policy policy = task.method().policy();
        return (policy == Policy.POOL_DEFAULT ? poolDiscards : discards(policy)) && !task.isNeverDiscarded();
    }

    private @Nullable Worker localWorker() {
        Worker worker = Worker.calling();
        return workers.includes(worker) ? worker : null;
    }

    private static boolean discards(Policy policy) {
        return policy == Policy.DISCARD || policy == Policy.DISCARD_OLDEST;
    }
}
