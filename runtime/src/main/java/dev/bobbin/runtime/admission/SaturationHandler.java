package dev.bobbin.runtime.admission;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.RejectionHandler;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.PoolCounters;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.thread.ServiceThreads;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a task that got no permit, because its pool is full or shut down. The steps return a rejection rather
 * than throw it, and leave the task unfinished: only the caller knows whether it is to be thrown or put in the future.
 */
public final class SaturationHandler {
    private static final long ANY_NUMBER = Long.MAX_VALUE / 4;

    private final CurrentSpec spec;
    private final TaskEnvironment pool;
    private final CapacityPermits permits;
    private final PoolCounters counters;
    private final WorkerSet workers;
    private final Acceptor acceptor;
    private final DiscardableTasks discardable;
    private final BlockingSubmit blocking;
    private final Rejections rejections;
    private final PoolEvents events;
    private final boolean hasThreads;

    public SaturationHandler(
            CurrentSpec spec,
            TaskEnvironment pool,
            CapacityPermits permits,
            PoolCounters counters,
            WorkerSet workers,
            Acceptor acceptor,
            DiscardableTasks discardable,
            BlockingSubmit blocking,
            Rejections rejections,
            PoolEvents events,
            boolean hasThreads) {
        this.spec = spec;
        this.pool = pool;
        this.permits = permits;
        this.counters = counters;
        this.workers = workers;
        this.acceptor = acceptor;
        this.discardable = discardable;
        this.blocking = blocking;
        this.rejections = rejections;
        this.events = events;
        this.hasThreads = hasThreads;
    }

    @Nullable
    RejectedExecutionException admit(Task<?> task, @Nullable CallContext call) {
        if (permits.isClosed()) {
            return rejections.of(task, Rejections.SHUT_DOWN, null);
        }
        CallTimeout timeout = call == null ? null : call.timeout();
        if (timeout != null) {
            timeout.start();
        }
        Policy own = task.method().policy();
        RejectionHandler handler = spec.get().rejectionHandler().orElse(null);
        return own == Policy.POOL_DEFAULT && handler != null ? consult(handler, task, call) : apply(own, task, call);
    }

    /**
     * Drops or runs a {@code Runnable} without a task around it, where the pool is full and its policy needs none. An
     * overloaded pool has no time to spare. Returns false if it has done nothing.
     */
    boolean settleUnwrapped(Runnable runnable) {
        PoolSpec now = spec.get();
        boolean drops = now.policy() == Policy.DISCARD && !(runnable instanceof Future);
        // A thread that is in a task has to keep that one's interrupts from the one that it runs inside.
        boolean runs = now.policy() == Policy.CALLER_RUNS
                && RunContext.ofCallingThread() == null
                && !ServiceThreads.isCurrent();
        if (!(drops || runs) || now.rejectionHandler().isPresent() || permits.isClosed() || !permits.isFull(0)) {
            return false;
        }
        if (drops) {
            counters.countDiscardedAtOnce();
        } else {
            counters.countRunOnCaller();
            RunContext.runUnwrapped(pool, runnable);
        }
        return true;
    }

    private @Nullable RejectedExecutionException consult(
            RejectionHandler handler, Task<?> task, @Nullable CallContext call) {
        RejectionDecision decision = new RejectionDecision(events.pool(), workers, task.taskName());
        try {
            handler.handle(decision);
        } catch (RejectedExecutionException rejection) {
            return rejection;
        } catch (Throwable e) {
            return rejections.of(task, "it is full, and its rejection handler failed", e);
        }
        Executor executor = decision.executor();
        if (executor == null) {
            return apply(decision.policy(), task, call);
        }
        return mayRunElsewhere(call) ? runOn(executor, task, call) : awaitConditions(task, call);
    }

    private @Nullable RejectedExecutionException apply(Policy policy, Task<?> task, @Nullable CallContext call) {
        return switch (policy) {
            case POOL_DEFAULT -> apply(spec.get().policy(), task, call);
            case ABORT -> full(task);
            case CALLER_RUNS -> ServiceThreads.isCurrent() ? overfill(task, call) : runOnCaller(task, call);
            case BLOCK -> hasThreads ? block(task, call) : runOnCaller(task, call);
            case DISCARD -> discard(task);
            case DISCARD_OLDEST -> discardOldest(task, call);
            case NEW_THREAD -> hasThreads ? runOnNewThread(task, call) : runOnCaller(task, call);
        };
    }

    private RejectedExecutionException full(Task<?> task) {
        return rejections.of(task, permits.isClosed() ? Rejections.SHUT_DOWN : "it is full", null);
    }

    /** Returns whether the task may run outside the queue: it has no conditions, or has just met them. */
    private static boolean mayRunElsewhere(@Nullable CallContext call) {
        if (call != null) {
            StackGuard.checkDeep();
        }
        return !(call instanceof ConditionalCall conditional) || conditional.tryAcquireAll();
    }

    /** A call that has to wait needs a permit to wait with. Nobody blocks for one that only they could release. */
    private @Nullable RejectedExecutionException awaitConditions(Task<?> task, @Nullable CallContext call) {
        boolean inVain = !hasThreads
                || workers.includes(Worker.calling())
                || (call instanceof ConditionalCall conditional && conditional.isHeldByCaller());
        return inVain ? full(task) : block(task, call);
    }

    private @Nullable RejectedExecutionException block(Task<?> task, @Nullable CallContext call) {
        return ServiceThreads.isCurrent() && Worker.calling() == null
                ? overfill(task, call)
                : blocking.submit(task, call);
    }

    /** Bobbin's own threads must neither run a task nor wait for one. Theirs are queued as tasks that fall due are. */
    private @Nullable RejectedExecutionException overfill(Task<?> task, @Nullable CallContext call) {
        return acceptor.tryAccept(task, call, spec.get().scheduleCapacity()) ? null : full(task);
    }

    private @Nullable RejectedExecutionException runOnCaller(Task<?> task, @Nullable CallContext call) {
        if (!mayRunElsewhere(call)) {
            return awaitConditions(task, call);
        }
        counters.countRunOnCaller();
        handOff(task, call);
        RunContext.runOnCaller(task);
        return null;
    }

    private @Nullable RejectedExecutionException runOnNewThread(Task<?> task, @Nullable CallContext call) {
        StackGuard.checkDeep();
        if (!mayRunElsewhere(call)) {
            return awaitConditions(task, call);
        }
        counters.countWithoutPermit();
        handOff(task, call);
        return workers.startOverflow(task)
                ? null
                : rejections.of(task, "it is full, and has no more overflow threads", null);
    }

    private @Nullable RejectedExecutionException runOn(Executor executor, Task<?> task, @Nullable CallContext call) {
        StackGuard.checkDeep();
        // Tracked, so that closing cancels the task if the other executor has dropped it.
        TaskList.Entry tracked = task.trackUntilEnded();
        counters.countWithoutPermit();
        handOff(task, call);
        try {
            executor.execute(() -> {
                tracked.endsOnCallingThread();
                RunContext.runOnCaller(task);
            });
            return null;
        } catch (Throwable e) {
            return rejections.of(task, "it is full, and so is the executor that its rejection handler chose", e);
        }
    }

    private static void handOff(Task<?> task, @Nullable CallContext call) {
        task.initState(TaskState.HANDED_OFF);
        if (call != null) {
            call.armTimeout();
        }
    }

    private @Nullable RejectedExecutionException discard(Task<?> task) {
        if (task.isNeverDiscarded()) {
            return rejections.of(task, "it is full, and a task that is a Future is never discarded", null);
        }
        task.cancelIfNotStarted(Outcome.DISCARDED, "The task was discarded because its pool was full.");
        return null;
    }

    /** The newcomer takes its permit before the victim releases one, so that no other caller can slip in between. */
    private @Nullable RejectedExecutionException discardOldest(Task<?> task, @Nullable CallContext call) {
        StackGuard.checkShallow();
        Task<?> victim = discardable.takeOldest(workers.freeThreads());
        if (victim == null) {
            return acceptor.tryAccept(task, call, 0) ? null : discard(task);
        }
        if (!acceptor.tryAccept(task, call, ANY_NUMBER)) {
            return full(task);
        }
        while (!victim.cancelIfNotStarted(Outcome.DISCARDED, "The task was discarded to make room for a newer one.")
                && permits.isFull(1)) {
            victim = discardable.takeOldest(workers.freeThreads());
            if (victim == null) {
                return discard(task);
            }
        }
        return null;
    }
}
