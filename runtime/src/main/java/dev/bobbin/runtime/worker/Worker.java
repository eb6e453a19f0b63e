package dev.bobbin.runtime.worker;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.OwnCounts;
import dev.bobbin.runtime.task.Runner;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.Backoff;
import dev.bobbin.runtime.thread.SpinBudget;
import dev.bobbin.runtime.thread.VirtualThreads;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The loop of one thread: take, run, and when there is nothing, spin and then rest. {@link Workers} has the rules. */
public final class Worker extends Runner implements Runnable {
    /** Between two looks at an empty queue. Each look takes from the submitter the cache line that it writes next. */
    private static final long POLL_NANOS = 60;

    /** The most before the first look, when tasks come in a stream: taking them in batches keeps the two threads apart. */
    private static final long STREAM_POLL_NANOS = 1_500;

    /** A run's first cache misses take as long as this many tiny tasks. */
    private static final int BRIEF_RUN_SLACK = 4;

    private static final int TASKS_PER_REVIEW = 256;

    private final Workers workers;
    private final Employer employer;

    /** The only task of a one-off thread. */
    private final @Nullable Task<?> loneTask;

    private final AtomicBoolean claimed = new AtomicBoolean();

    /** The thread that the factory made, once it has been started. */
    volatile @Nullable Thread carrier;

    private TaskQueue queue;
    private volatile @Nullable Thread thread;
    private boolean maySpin;
    private @Nullable OwnCounts counts;

    // A run: the tasks taken one after another since this worker last waited.
    private long runStart;
    private long startsBeforeRun;
    private boolean runWasBrief;
    private long nextReview;
    private boolean stepsAside;

    // Changed under the lock of Workers.
    volatile boolean idle;
    volatile boolean excused;
    boolean counted;
    int rosterIndex;

    @Nullable
    Worker warmer;

    @Nullable
    Worker colder;

    Worker(Workers workers, Employer employer, TaskQueue queue, @Nullable Task<?> loneTask) {
        super(employer);
        this.workers = workers;
        this.employer = employer;
        this.queue = queue;
        this.loneTask = loneTask;
    }

    /** Returns the calling thread's worker, if it belongs to any pool. */
    public static @Nullable Worker calling() {
        return (Worker) ofCallingThread();
    }

    @Override
    public Thread thread() {
        return requireNonNull(thread);
    }

    /** Returns the queue to which this worker adds the tasks that it submits to its own pool. */
    public TaskQueue queue() {
        return queue;
    }

    /** Returns this worker's own counts, if it lives long enough to have any. */
    public @Nullable OwnCounts counts() {
        return counts;
    }

    /** Returns whether this worker is waiting for its own pool to drain, and so must not be waited for. */
    public boolean isExcused() {
        return excused;
    }

    /** Excuses this worker, letting the pool start a thread in its stead; or ends that. */
    public void setExcused(boolean excuse) {
        workers.setExcused(this, excuse);
        workers.adapt();
    }

    boolean hasStarted() {
        return thread != null;
    }

    /** Decides between this worker's thread, which runs it, and a hirer that takes it for not started. */
    boolean claim() {
        return claimed.compareAndSet(false, true);
    }

    boolean isStillborn() {
        Thread started = carrier;
        return started != null && !claimed.get() && !started.isAlive();
    }

    void refuseLoneTask(Throwable why) {
        if (loneTask != null) {
            loneTask.fail(Outcome.REJECTED, new RejectedExecutionException(why), false);
        }
    }

    boolean isOneOff() {
        return loneTask != null;
    }

    @Override
    public void run() {
        if (!claim()) {
            return;
        }
        thread = Thread.currentThread();
        try {
            bindToCallingThread();
            if (loneTask != null) {
                resetInterrupt();
                runAlone(loneTask);
            } else {
                work();
            }
        } finally {
            queue.leave();
            if (counts != null) {
                employer.takeBack(counts);
            }
            unbind();
            Thread.interrupted();
            workers.depart(this);
        }
    }

    private void work() {
        workers.arrived();
        queue = queue.enrol();
        maySpin = !VirtualThreads.isCurrent();
        if (!workers.isThreadPerTask()) {
            counts = employer.lendCounts();
            countIn(counts);
        }
        do {
            startRun(System.nanoTime());
        } while (runBacklog(passOn(queue.poll())) && workers.rest(this, reasonToRest()));
    }

    private Rest reasonToRest() {
        return stepsAside ? Rest.IN_THE_WAY : runWasBrief ? Rest.HARDLY_NEEDED : Rest.OUT_OF_WORK;
    }

    /** Runs tasks for as long as they come, at once or within a spin. Returns false if this worker has retired. */
    private boolean runBacklog(@Nullable Object first) {
        Object task = first != null ? first : spin();
        while (task != null) {
            resetInterrupt();
            if (runQueued(task)) {
                if (workers.retireAfterTask(this)) {
                    return false;
                }
            } else if (queue.isShared() && !workers.isThreadPerTask()) {
                Backoff.afterCollision();
            }
            if (starts() >= nextReview && isInTheWay()) {
                return true;
            }
            task = queue.poll();
            if (task == null) {
                task = spin();
            }
        }
        return true;
    }

    /** Ends a run of tasks, and waits a moment for the next. */
    private @Nullable Object spin() {
        long ran = starts() - startsBeforeRun;
        if (!maySpin || !workers.startSpinning()) {
            runWasBrief = System.nanoTime() - runStart < (ran + BRIEF_RUN_SLACK) * Lookout.TINY_TASK_NANOS;
            return null;
        }
        long now = System.nanoTime();
        long end = now + SpinBudget.SPIN_NANOS;
        long interval = Math.min(Math.max(ran, 1) * POLL_NANOS, STREAM_POLL_NANOS);
        Object task;
        do {
            now = Backoff.spinUntil(now + interval);
            interval = POLL_NANOS;
            task = queue.poll();
        } while (task == null && now - end < 0);
        workers.stopSpinning(task != null);
        startRun(now);
        return passOn(task);
    }

    /** Returns whether this worker has been sharing a backlog of tasks so tiny that one worker alone is faster. */
    private boolean isInTheWay() {
        long now = System.nanoTime();
        long ran = starts() - startsBeforeRun;
        boolean contended = queue.isShared() && now - runStart < ran * Lookout.IN_THE_WAY_NANOS;
        startRun(now);
        stepsAside = contended && workers.othersAreAwake();
        return stepsAside;
    }

    private void startRun(long now) {
        nextReview = starts() + TASKS_PER_REVIEW;
        stepsAside = false;
        runStart = now;
        startsBeforeRun = starts();
        runWasBrief = false;
    }

    /** After giving up a token: submitters relied on it, so their tasks beyond this one need another worker. */
    private @Nullable Object passOn(@Nullable Object taken) {
        if (taken != null) {
            workers.signalIfWorkWaits();
        }
        return taken;
    }

    /** A task starts interrupted if the pool is stopping, and never otherwise. Stopping sets its flag first. */
    private void resetInterrupt() {
        Thread.interrupted();
        if (workers.isStopping()) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected boolean isStopping() {
        return workers.isStopping();
    }

    @Override
    protected void loneBodyEnded() {
        if (isOneOff()) {
            workers.uncount(this);
        }
    }

    @Override
    protected boolean runForJoiner(Task<?> task) {
        if (!workers.joinerShouldRun()) {
            return false;
        }
        if (!queue.takeBack(task)) {
            employer.leftShell();
        }
        runJoined(task);
        return true;
    }
}
