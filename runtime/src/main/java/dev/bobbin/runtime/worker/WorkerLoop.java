package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskEnvironment;
import dev.bobbin.runtime.task.Wait;
import dev.bobbin.runtime.thread.SpinBudget;
import dev.bobbin.runtime.thread.SpinWait;
import dev.bobbin.runtime.thread.VirtualThreads;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A regular worker: take, run, and when there is nothing, spin and then park. */
final class WorkerLoop extends Worker implements Runnable {
    /** Between two looks at an empty queue. Each look takes from the submitter the cache line that it writes next. */
    private static final long POLL_NANOS = 60;

    /** The most before the first look, when tasks come in a stream: taking them in batches keeps the two threads apart. */
    private static final long STREAM_POLL_NANOS = 1_500;

    private static final int TASKS_PER_REVIEW = 256;

    /** A worker that has just been woken is the likeliest to be in the way. */
    private static final int TASKS_BEFORE_FIRST_REVIEW = 32;

    /** A worker that stepped aside and was back within this time was needed, and waits long before it tries again. */
    private static final long FAILED_TRIAL_NANOS = 300_000;

    private static final int TASKS_AFTER_FAILED_TRIAL = 8_192;

    private final WorkerSet workers;
    private final IdleWorkers idleWorkers;
    private final WorkerCallbacks callbacks;
    private final RunQueue shared;
    private TaskQueue queue;
    private @Nullable WorkerCounters counters;
    private @Nullable ClassLoader loader;
    private boolean maySpin;

    /** Whether this worker has stopped searching, and has yet to see to the tasks behind the one that it took. */
    private boolean owesSignal;

    private boolean lastWasUrgent;

    // A run: the tasks taken one after another since this worker last waited.
    private long runStart;
    private long startsBeforeRun;
    private boolean runWasBrief;
    private long nextReview;
    private boolean stepsAside;
    private double nanosPerTask;

    WorkerLoop(
            TaskEnvironment pool,
            Lending lending,
            WorkerSet workers,
            IdleWorkers idleWorkers,
            WorkerCallbacks callbacks,
            RunQueue shared) {
        super(Role.REGULAR, pool, lending);
        this.workers = workers;
        this.idleWorkers = idleWorkers;
        this.callbacks = callbacks;
        this.shared = shared;
        this.queue = shared.ordinary();
    }

    @Override
    public TaskQueue ownQueue() {
        return queue;
    }

    @Override
    public @Nullable WorkerCounters counters() {
        return counters;
    }

    @Override
    public void run() {
        if (!claim()) {
            return;
        }
        try {
            if (prepare()) {
                work();
            }
        } finally {
            detachThread();
            workers.exit(this);
            queue.deregister();
            if (counters != null) {
                workers.counterSet().giveBack(counters);
            }
        }
    }

    /** Everything that allocates or loads a class comes before the search ends. Returns false if memory was short. */
    private boolean prepare() {
        try {
            attachThread();
            loader = thread().getContextClassLoader();
            queue = queue.register();
            maySpin = !workers.isThreadPerTask() && !VirtualThreads.isCurrent();
            counters = workers.isThreadPerTask() ? null : workers.counterSet().borrow();
            workerNumber = counters == null ? MethodTally.NO_WORKER : counters.number;
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        } finally {
            workers.arrived();
        }
    }

    private void work() {
        if (workers.isThreadPerTask()) {
            owesSignal = true;
            for (Object task = poll(); task != null && !runOne(task); task = poll()) {}
            return;
        }
        do {
            long now = System.nanoTime();
            boolean neededAfterAll = stepsAside && now - runStart < FAILED_TRIAL_NANOS;
            startRun(now);
            nextReview = starts() + (neededAfterAll ? TASKS_AFTER_FAILED_TRIAL : TASKS_BEFORE_FIRST_REVIEW);
        } while (runBacklog() && idleWorkers.park(this, reasonToPark(), nanosPerTask));
    }

    private ParkReason reasonToPark() {
        return stepsAside ? ParkReason.IN_THE_WAY : runWasBrief ? ParkReason.HARDLY_NEEDED : ParkReason.OUT_OF_WORK;
    }

    /** Runs tasks for as long as they come, at once or within a spin. Returns false if this worker has retired. */
    private boolean runBacklog() {
        owesSignal = true;
        for (Object task = pollOrSpin(); task != null; task = pollOrSpin()) {
            if (runOne(task)) {
                if (workers.retireIfSurplus(this)) {
                    return false;
                }
            } else if (queue.isShared()) {
                SpinWait.afterCollision();
            }
            if (starts() >= nextReview && isInTheWay()) {
                return true;
            }
        }
        return true;
    }

    /** Returns false if another thread started or ended the task first. */
    private boolean runOne(Object task) {
        resetInterrupt();
        if (!runQueued(task)) {
            bodyStarting();
            return false;
        }
        restoreLoader(Thread.currentThread(), loader);
        awaitTurn();
        return true;
    }

    /** Submitters relied on this worker. It signals once its task has started, so that this cannot be discarded meanwhile. */
    @Override
    protected void bodyStarting() {
        if (owesSignal) {
            owesSignal = false;
            workers.signalIfWorkWaits();
        }
    }

    /** An urgent task comes first, unless the last one was urgent too: a job that is always due must not starve the rest. */
    private @Nullable Object poll() {
        if (!shared.mayHaveUrgent()) {
            return queue.poll();
        }
        Object task = lastWasUrgent ? queue.poll() : null;
        lastWasUrgent = task == null;
        if (task == null) {
            task = shared.pollUrgent();
        }
        return task != null ? task : queue.poll();
    }

    private @Nullable Object pollOrSpin() {
        Object task = poll();
        return task != null ? task : spin();
    }

    /** Ends a run of tasks, and waits a moment for the next. */
    private @Nullable Object spin() {
        long ran = starts() - startsBeforeRun;
        lastWasUrgent = false;
        if (!maySpin || !idleWorkers.startSpinning()) {
            runWasBrief = System.nanoTime() - runStart < StandbyPolicy.BRIEF_RUN_NANOS;
            return null;
        }
        long now = System.nanoTime();
        long end = now + SpinBudget.SPIN_NANOS;
        long interval = Math.min(Math.max(ran, 1) * POLL_NANOS, STREAM_POLL_NANOS);
        Object task;
        do {
            now = SpinWait.spinUntil(now + interval);
            interval = POLL_NANOS;
            task = poll();
        } while (task == null && now - end < 0);
        idleWorkers.stopSpinning(task != null);
        startRun(now);
        owesSignal = true;
        return task;
    }

    /** Returns whether this worker has been sharing a backlog of tasks so tiny that one worker alone is faster. */
    private boolean isInTheWay() {
        long now = System.nanoTime();
        nanosPerTask = (double) (now - runStart) / (starts() - startsBeforeRun);
        boolean contended = queue.isShared() && nanosPerTask < StandbyPolicy.IN_THE_WAY_NANOS;
        startRun(now);
        stepsAside = contended && idleWorkers.awake() > 1;
        return stepsAside;
    }

    private void startRun(long now) {
        nextReview = starts() + TASKS_PER_REVIEW;
        stepsAside = false;
        runStart = now;
        startsBeforeRun = starts();
        runWasBrief = false;
    }

    @Override
    protected void releasePermit(@Nullable Outcome outcome) {
        if (counters == null) {
            super.releasePermit(outcome);
        } else {
            counters.add(outcome);
            callbacks.permitReleased();
        }
    }

    /** Under work stealing, runs on this stack the awaited tasks that this worker submitted and still has. */
    @Override
    protected void help(Future<?> future) {
        if (queue != shared.ordinary() && !(future instanceof Task<?> task && runIfOwn(task) && task.isDone())) {
            Wait.runSources(future, this::runIfOwn);
        }
    }

    private boolean runIfOwn(Task<?> task) {
        if (!task.isQueued() || depth() >= MAX_DEPTH || shared.isPaused()) {
            return false;
        }
        if (!queue.tryUnpush(task)) {
            if (!queue.owns(task)) {
                return false;
            }
            callbacks.onTombstone();
        }
        runAwaited(task);
        return true;
    }
}
