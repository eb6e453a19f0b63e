package dev.bobbin.runtime.engine;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.failure.FailureRouter;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.OwnCounts;
import dev.bobbin.runtime.task.Phase;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.Workers;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The way into a pool: take a place, add to the queue, signal. A task that gets no place goes to {@link Overflow}.
 *
 * <p>The steps return a refusal rather than throw it, and leave the task unfinished, because only the caller knows
 * whether the refusal is to be thrown or put in the future.
 */
final class Admission {
    /** Stands for the key of a call that has none, since null is a key. */
    static final Object UNORDERED = new Object();

    private final Engine engine;
    private final Places places;
    private final TaskQueue queue;
    private final Workers workers;
    private final Keeper keeper;
    private final FailureRouter failures;
    private final boolean stealing;

    /** Whether every task needs {@link CallExtras}. */
    private volatile boolean watched;

    private volatile boolean poolDiscards;

    Admission(Engine engine, PoolSpec spec) {
        this.engine = engine;
        this.places = engine.places;
        this.queue = engine.queue;
        this.workers = engine.workers;
        this.keeper = engine.host.keeper;
        this.failures = engine.host.failures;
        this.stealing = spec.queueOrder() == QueueOrder.WORK_STEALING;
    }

    /** Follows a change of the spec or of the listeners. */
    synchronized void refresh() {
        PoolSpec spec = engine.spec();
        watched = spec.traceCallers() || engine.observers().watchTasks();
        poolDiscards = discards(spec.policy());
    }

    /** Queues the {@code Runnable} as it is, unless something needs a task around it. */
    void execute(Runnable runnable) {
        Worker local = localWorker();
        boolean bare = !needsExtras();
        if (poolDiscards || !bare || !takePlace(local)) {
            if (!bare || !engine.overflow.settleBare(runnable)) {
                submitOrThrow(new Submitted<>(runnable, null), engine.site, true, UNORDERED);
            }
        } else if (!enqueue(runnable, local)) {
            RejectedExecutionException refusal = Leftovers.refuseWaiting(engine, runnable);
            if (refusal != null) {
                engine.ended(Outcome.REJECTED, true);
                engine.afterWithdrawal();
                engine.announceRefusal(TaskNames.of(runnable));
                throw refusal;
            }
        }
    }

    void submitOrThrow(Task<?> task, Site site, boolean detached, @Nullable Object key) {
        RejectedExecutionException refusal = admit(task, site, detached, key);
        if (refusal != null) {
            refuse(task, refusal);
        }
    }

    /** Ends a task and throws its refusal, unless something else has run or ended it first. */
    void refuse(Task<?> task, RejectedExecutionException refusal) {
        if (task.withdraw(Outcome.REJECTED, "The task was refused.")) {
            engine.announceRefusal(task.taskName());
            throw refusal;
        }
    }

    void submitOrFail(Task<?> task, Site site, @Nullable Object key) {
        RejectedExecutionException refusal = admit(task, site, false, key);
        if (refusal != null && task.fail(Outcome.REJECTED, refusal, false)) {
            engine.announceRefusal(task.taskName());
        }
    }

    boolean needsExtras() {
        return watched || failures.isMarked();
    }

    private @Nullable RejectedExecutionException admit(
            Task<?> task, Site site, boolean detached, @Nullable Object key) {
        task.bind(site, detached);
        if (key != UNORDERED || site.timeoutNanos() != 0 || needsExtras()) {
            return admitWithExtras(task, key);
        }
        return admit(task, null);
    }

    private @Nullable RejectedExecutionException admit(Task<?> task, @Nullable CallExtras extras) {
        Worker local = localWorker();
        return takePlace(local) ? place(task, extras, local) : engine.overflow.admit(task, extras);
    }

    private boolean takePlace(@Nullable Worker local) {
        OwnCounts counts = local == null ? null : local.counts();
        return counts == null ? places.tryTake() : places.tryTakeOnCredit(counts);
    }

    private @Nullable RejectedExecutionException admitWithExtras(Task<?> task, @Nullable Object key) {
        CallExtras extras = new CallExtras(engine, task, engine.observers());
        task.attach(extras);
        try {
            if (task.site().timeoutNanos() != 0) {
                extras.expiry = new Expiry(engine.host, task);
            }
            extras.captureCaller();
            if (key != UNORDERED) {
                extras.turn = engine.keys().turnFor(task, key);
            }
            return admit(task, extras);
        } catch (Throwable e) {
            // From a propagator, from a key's hashCode or equals, or for want of a timer thread.
            task.fail(Outcome.FAILED, e, false);
            return null;
        }
    }

    /** Queues a task for which a place has been taken. */
    @Nullable
    RejectedExecutionException place(Task<?> task, @Nullable CallExtras extras) {
        return place(task, extras, localWorker());
    }

    private @Nullable RejectedExecutionException place(
            Task<?> task, @Nullable CallExtras extras, @Nullable Worker local) {
        KeyOrder.Turn turn = extras == null ? null : extras.turn;
        task.admit(turn == null ? Phase.WAITING : Phase.KEYED);
        if (extras != null && extras.expiry != null) {
            extras.expiry.arm();
        }
        Policy policy = task.site().policy();
        if ((policy == Policy.POOL_DEFAULT ? poolDiscards : discards(policy)) && !Submitted.isNeverDiscarded(task)) {
            engine.discards().add(task);
        }
        if (turn != null && !(turn.join() && task.release(Phase.KEYED))) {
            // Its place may be the one that lets a QUEUE_FIRST pool grow.
            workers.signalIfWorkWaits();
            keeper.ensurePresent();
            return null;
        }
        return enqueue(task, local) ? null : Leftovers.refuseWaiting(engine, task);
    }

    /**
     * Adds an entry that has its place. Returns false if there is no worker and none could be started. A caller that
     * must not run users' callbacks ignores that, and the keeper takes it up.
     */
    boolean enqueue(Object entry) {
        return enqueue(entry, localWorker());
    }

    private boolean enqueue(Object entry, @Nullable Worker local) {
        (local == null ? queue : local.queue()).add(entry);
        boolean served = workers.signal();
        keeper.ensurePresent();
        return served;
    }

    /** Returns the calling thread's worker, if it has a deque in this pool. */
    private @Nullable Worker localWorker() {
        Worker worker = stealing ? Worker.calling() : null;
        return worker != null && worker.owner() == engine ? worker : null;
    }

    private static boolean discards(Policy policy) {
        return policy == Policy.DISCARD || policy == Policy.DISCARD_OLDEST;
    }
}
