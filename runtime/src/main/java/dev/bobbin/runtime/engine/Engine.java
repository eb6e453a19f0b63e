package dev.bobbin.runtime.engine;

import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.runtime.failure.UnreadFailures.Ticket;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.Sweeper;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Extras;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.OwnCounts;
import dev.bobbin.runtime.task.Phase;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Employer;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parts of one pool, wired together, and the books that its tasks and workers keep with it. */
final class Engine implements Employer {
    final Host host;
    final String name;
    final Pool pool;

    /** The site of every task that comes through the executor's own methods. */
    final Site site;

    final Gate gate = new Gate();
    final Tally tally = new Tally();
    final Vacancies vacancies = new Vacancies();
    final Places places;
    final TaskQueue queue;
    final Workers workers;
    final Admission admission;
    final Overflow overflow;
    final Lifecycle lifecycle;
    final Oversight oversight;

    /** Whether this is the relay, which users neither see nor hear from. */
    private final boolean internal;

    private final Scheduler scheduler;
    private final Sweeper sweeper;
    private final JoinSpin joinSpin;
    private final Set<Task<?>> tracked = ConcurrentHashMap.newKeySet();
    private volatile PoolSpec spec;

    // Made on first use.
    private volatile @Nullable KeyOrder keys;
    private volatile @Nullable Discards discards;

    @SuppressWarnings("NullAway") // The parts only keep the reference until the constructor has ended.
    Engine(Host host, PoolSpec spec, boolean internal) {
        this.host = host;
        this.spec = spec;
        this.internal = internal;
        name = spec.name();
        site = Site.of(this, name);
        places = new Places(spec, tally);
        queue = TaskQueue.create(spec.queueOrder(), gate);
        sweeper = new Sweeper(queue);
        workers = new Workers(spec, this, queue, gate, host.threadFactory(spec), host.driver);
        joinSpin = new JoinSpin(places, workers);
        admission = new Admission(this, spec);
        overflow = new Overflow(this);
        scheduler = new Scheduler(this);
        lifecycle = new Lifecycle(this);
        pool = new Pool(this);
        oversight = new Oversight(this);
        oversight.adopt(spec);
        admission.refresh();
    }

    PoolSpec spec() {
        return spec;
    }

    Observers observers() {
        return internal ? Observers.NONE : host.observers();
    }

    Scheduler scheduler() {
        return scheduler;
    }

    KeyOrder keys() {
        KeyOrder made = keys;
        return made != null ? made : makeKeys();
    }

    Discards discards() {
        Discards made = discards;
        return made != null ? made : makeDiscards();
    }

    private synchronized KeyOrder makeKeys() {
        KeyOrder made = keys != null ? keys : new KeyOrder(this);
        keys = made;
        return made;
    }

    private synchronized Discards makeDiscards() {
        Discards made = discards != null ? discards : new Discards();
        discards = made;
        return made;
    }

    /** Takes on a spec that has been checked. The caller follows with {@link #adapt}, holding no lock. */
    void adopt(PoolSpec next) {
        spec = next;
        workers.resize(next);
        places.resize(next);
        oversight.adopt(next);
        admission.refresh();
    }

    /** Brings threads and blocked callers in line with the spec. */
    void adapt() {
        oversight.applyLimit();
        if (spec.prestart()) {
            workers.prestart();
            if (spec.threadFactory().isPresent()) {
                // Only the keeper notices a thread that the factory has let die before it reached its worker.
                host.keeper.ensurePresent();
            }
        }
        workers.adapt();
        vacancies.wakeAll();
    }

    /** The keeper's periodic visit. */
    void upkeep() {
        boolean deserted = workers.dismissStillborn() && !workers.anyAtWork();
        Throwable startFailure = workers.startFailure();
        if (startFailure != null && !queue.isEmpty()) {
            host.log.failure(name, "Starting a thread", startFailure);
            // The relay's tasks are timeouts and wake-ups, which are better late than never.
            if ((deserted || !workers.signalIfWorkWaits()) && !internal) {
                Leftovers.refuseWaiting(this, null);
            }
        }
        Discards listed = discards;
        if (listed != null) {
            listed.trim();
        }
        if (!internal) {
            oversight.tick(System.nanoTime());
        }
    }

    /** Returns whether the calling thread is one that this pool's tasks may be waiting for. */
    boolean isOwnWorker() {
        Worker worker = Worker.calling();
        return host.driver != null || (worker != null && worker.owner() == this);
    }

    /** Returns whether nothing is waiting or running, other than on excused workers or for their keys. */
    boolean isQuiet() {
        long excused = 0;
        long held = places.held();
        if (held > 0) {
            for (Worker worker : workers.started()) {
                excused += worker.isExcused() ? worker.placesHeld() : 0;
            }
            excused += keys == null ? 0 : keys().behindExcusedWorkers().size();
        }
        return held <= excused && !hasTracked() && workers.areAtRest();
    }

    PoolStats stats() {
        int active = 0;
        int placed = 0;
        for (Worker worker : workers.started()) {
            active += worker.bodies();
            placed += worker.placesHeld();
        }
        long neverDue = scheduler.cancelled();
        long succeeded = tally.count(Outcome.SUCCEEDED);
        long failed = tally.count(Outcome.FAILED);
        long rejected = tally.count(Outcome.REJECTED);
        long discarded = tally.count(Outcome.DISCARDED);
        long cancelled = tally.count(Outcome.CANCELLED) + neverDue;
        long timedOut = tally.count(Outcome.TIMED_OUT);
        // Submissions are read last, so that the outcomes never exceed them.
        return new PoolStats(
                workers.threads(),
                workers.largest(),
                active,
                (int) Math.min(Math.max(places.held() - placed, 0), Integer.MAX_VALUE),
                scheduler.pending(),
                places.taken() + tally.unplaced() + neverDue,
                succeeded,
                failed,
                rejected,
                discarded,
                cancelled,
                timedOut,
                tally.ranOnCaller());
    }

    RejectedExecutionException refusal(Object entry, String reason, @Nullable Throwable cause) {
        PoolSpec sizes = spec;
        return new RejectedExecutionException(
                "Pool \"" + name + "\" refused " + TaskNames.of(entry) + ": " + reason + " (maxThreads="
                        + sizes.maxThreads() + ", queueCapacity=" + sizes.queueCapacity() + ", " + stats() + ").",
                cause);
    }

    void announceRefusal(String task) {
        if (!observers().listeners().isEmpty()) {
            announce("PoolListener.onRejection", listener -> listener.onRejection(pool, task));
        }
    }

    void announceTermination() {
        if (!observers().listeners().isEmpty()) {
            announce("PoolListener.onTermination", listener -> listener.onTermination(pool));
        }
    }

    /** Calls a hook of every listener, reporting what each throws. */
    void announce(String hook, Consumer<PoolListener> call) {
        for (PoolListener listener : observers().listeners()) {
            try {
                call.accept(listener);
            } catch (Throwable e) {
                report(hook, e, null);
            }
        }
    }

    List<Task<?>> tracked() {
        return new ArrayList<>(tracked);
    }

    boolean hasTracked() {
        // The set's size is a striped sum, which can pass through zero while an element stays in it.
        return tracked.iterator().hasNext();
    }

    @Override
    public void ended(Outcome outcome, boolean freesPlace) {
        tally.ended(outcome);
        if (freesPlace) {
            freePlace();
        }
    }

    @Override
    public void placeFreed() {
        vacancies.wakeOne();
    }

    @Override
    public OwnCounts lendCounts() {
        return tally.lend();
    }

    @Override
    public void takeBack(OwnCounts counts) {
        tally.takeBack(counts);
    }

    @Override
    public void startedUnplaced() {
        tally.submittedUnplaced();
    }

    @Override
    public void freePlace() {
        tally.freePlace();
        vacancies.wakeOne();
    }

    @Override
    public void withdrawn(Task<?> task, byte phase, Outcome outcome) {
        if (phase == Phase.SCHEDULED) {
            scheduler.withdrawn(task);
            return;
        }
        if (phase == Phase.NEW) {
            tally.submittedUnplaced();
        }
        ended(outcome, Phase.holdsPlace(phase));
        if (phase == Phase.WAITING) {
            leftShell();
        }
    }

    @Override
    public void afterWithdrawal() {
        lifecycle.tryTerminate();
    }

    @Override
    public void track(Task<?> task) {
        tracked.add(task);
        host.keeper.ensurePresent();
    }

    @Override
    public void untrack(Task<?> task) {
        tracked.remove(task);
        lifecycle.tryTerminate();
    }

    @Override
    public void report(String task, Throwable cause, @Nullable Extras extras) {
        report(task, cause, CallExtras.isForHandler(extras));
    }

    private void report(String task, Throwable cause, boolean forHandler) {
        if (forHandler) {
            host.log.failure(name, task, cause);
        } else {
            host.failures.report(spec.failureHandler().orElse(null), name, task, cause);
        }
    }

    @Override
    public Ticket watch(Object readable, String task, Throwable cause, @Nullable Extras extras) {
        boolean forHandler = CallExtras.isForHandler(extras);
        return host.unread.watch(readable, () -> report(task, cause, forHandler));
    }

    @Override
    public void beforeBlocking(Future<?> future, boolean timed) {
        if (host.driver != null) {
            host.driver.beforeWaiting(future);
            if (!timed) {
                host.driver.awaitUntimed(future);
            }
        } else if (!joinSpin.await(future)) {
            workers.hurry();
        }
    }

    @Override
    public boolean lendToGuest() {
        boolean lends = workers.joinerShouldRun();
        if (lends) {
            leftShell();
        }
        return lends;
    }

    @Override
    public void startedAway(Task<?> task) {
        // A driver keeps its own books of what is under way.
        if (host.driver == null) {
            track(task);
        }
    }

    @Override
    public boolean driveTowards(Task<?> task) {
        return host.driving != null && host.driving.runTowards(this, task);
    }

    @Override
    public long placesHeld() {
        return places.held();
    }

    @Override
    public long bodiesEnded() {
        return tally.bodiesOnWorkers();
    }

    @Override
    public void leftShell() {
        sweeper.noteShell();
    }

    @Override
    public void workerLeft() {
        lifecycle.tryTerminate();
    }
}
