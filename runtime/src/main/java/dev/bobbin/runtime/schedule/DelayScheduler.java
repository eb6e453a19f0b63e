package dev.bobbin.runtime.schedule;

import dev.bobbin.runtime.admission.CallContext;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.core.CapacityPermits;
import dev.bobbin.runtime.core.Cohort;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.DrainGate;
import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.core.Rejections;
import dev.bobbin.runtime.core.ScheduleCounters;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A pool's tasks that are not yet due. The timer's lock guards the fields, so arming and cancelling each take one lock,
 * and a task is either armed before the pool stops scheduling, and is found then, or is rejected.
 *
 * <p>In a burst, tasks wait in the timer's write buffer, take no lock, and are counted only as it is flushed. So whoever
 * stops the pool or comes near the bound flushes it first.
 */
public final class DelayScheduler {
    private final CurrentSpec spec;
    private final MethodConfig executorMethod;
    private final Timer timer;
    private final ScheduleCounters counters;
    private final CapacityPermits permits;
    private final CallContexts contexts;
    private final Rejections rejections;
    private final DrainGate drainGate;
    private final Housekeeper housekeeper;
    private final ExecutionMode mode;

    /** The periodic jobs, and the durable ones, which their store schedules. */
    private final Set<ListedJob> jobs = new LinkedHashSet<>();

    private boolean stopped;

    public DelayScheduler(
            CurrentSpec spec,
            MethodConfig executorMethod,
            Timer timer,
            ScheduleCounters counters,
            CapacityPermits permits,
            CallContexts contexts,
            Rejections rejections,
            DrainGate drainGate,
            Housekeeper housekeeper,
            ExecutionMode mode) {
        this.spec = spec;
        this.executorMethod = executorMethod;
        this.timer = timer;
        this.counters = counters;
        this.permits = permits;
        this.contexts = contexts;
        this.rejections = rejections;
        this.drainGate = drainGate;
        this.housekeeper = housekeeper;
        this.mode = mode;
    }

    // Scheduling.

    MethodConfig executorMethod() {
        return executorMethod;
    }

    boolean needsContext() {
        return contexts.areNeeded();
    }

    boolean isDraining() {
        return drainGate.isDraining();
    }

    /** Gives a task its caller's context. Throws what a propagator throws. */
    CallContext captureCaller(Task<?> task) {
        CallContext call = contexts.plain(task, 0);
        contexts.captureCaller(call, null);
        contexts.noteTimersCohort(call);
        return call;
    }

    /** Arms a one-off task, or throws the pool's rejection. */
    void schedule(ScheduledTask<?> entry, Object body, long delayNanos) {
        housekeeper.ensurePresent();
        if (!timer.tryBuffer(entry, delayNanos)) {
            String obstacle;
            synchronized (timer) {
                obstacle = obstacle(false);
                if (obstacle == null) {
                    if (delayNanos > 0) {
                        timer.armAfter(entry, delayNanos);
                    } else {
                        StackGuard.checkShallow();
                        timer.skip(entry, timer.now());
                    }
                    counters.add(1, 0);
                }
            }
            rejectIf(obstacle, TaskNames.of(body));
        }
        if (delayNanos <= 0) {
            timer.fireNow(entry);
        }
        housekeeper.ensurePresent();
    }

    /** Accepts a periodic job, or throws the pool's rejection. */
    void register(PeriodicJob job, String name) {
        StackGuard.checkDeep();
        String obstacle;
        synchronized (timer) {
            obstacle = obstacle(true);
            if (obstacle == null) {
                jobs.add(job);
            }
        }
        rejectIf(obstacle, name);
    }

    /** Has snapshots show a job that something else schedules. */
    public void list(ListedJob job) {
        synchronized (timer) {
            jobs.add(job);
        }
    }

    public List<ListedJob> jobs(int most) {
        synchronized (timer) {
            List<ListedJob> first = new ArrayList<>();
            for (Iterator<ListedJob> each = jobs.iterator(); each.hasNext() && first.size() < most; ) {
                first.add(each.next());
            }
            return first;
        }
    }

    public void deregister(ListedJob job) {
        synchronized (timer) {
            jobs.remove(job);
        }
        executorMethod.environment().scheduler().finished(null);
    }

    /** Returns why no more may be scheduled, or null. */
    private @Nullable String obstacle(boolean isPeriodic) {
        if (stopped || drainGate.rejectsTimer(executorMethod.environment(), isPeriodic)) {
            return Rejections.SHUT_DOWN;
        }
        int capacity = spec.get().scheduleCapacity();
        if (counters.pendingInWheel() >= capacity - Timer.MAX_BUFFERED) {
            timer.flushBuffer();
        }
        // Tasks that fall due are queued whatever the bound, so it also has to limit how far they overfill the pool.
        boolean full = counters.pendingInWheel() >= capacity || permits.isFull(capacity);
        return full ? "it has reached its scheduleCapacity of " + capacity : null;
    }

    private void rejectIf(@Nullable String obstacle, String name) {
        if (obstacle != null) {
            RejectedExecutionException rejection = rejections.of(name, obstacle, null);
            executorMethod.environment().scheduler().withdrawn(TaskState.NEW, Outcome.REJECTED);
            rejections.announce(name);
            throw rejection;
        }
    }

    /**
     * Returns whether a whole buffer of tasks would fit. Called without the lock, so it reserves two: one for the open
     * buffer, which {@link #obstacle} keeps free, and one for a task that is armed while it opens.
     */
    boolean hasRoomToSpare() {
        int capacity = spec.get().scheduleCapacity();
        return !stopped
                && !drainGate.isDraining()
                && counters.pendingInWheel() < capacity - 2 * Timer.MAX_BUFFERED
                && !permits.isFull(capacity);
    }

    boolean countLeavingBuffer(boolean wanted) {
        counters.add(wanted ? 1 : 0, wanted ? 0 : 1);
        return wanted;
    }

    /** Releases a one-off task that was cancelled before it fell due. */
    void withdraw(ScheduledTask<?> entry) {
        if (!entry.isBuffered()) {
            synchronized (timer) {
                disarm(entry, true);
            }
        }
        executorMethod.environment().scheduler().finished(null);
    }

    // For periodic jobs, under the lock.

    Object lock() {
        return timer;
    }

    void arm(ScheduledTask<?> job, long deadline, boolean overdue) {
        if (overdue) {
            timer.skip(job, deadline);
        } else {
            timer.arm(job, deadline);
        }
        counters.add(1, 0);
    }

    void postpone(ScheduledTask<?> job, long deadline) {
        timer.arm(job, deadline);
    }

    void disarm(ScheduledTask<?> entry, boolean countsAsCancelled) {
        if (timer.disarm(entry)) {
            counters.add(-1, countsAsCancelled ? 1 : 0);
        }
    }

    boolean mayRunJobs() {
        return !stopped && !drainGate.isDraining();
    }

    ConditionalCall contextOfRun(Task<?> run) {
        return contexts.conditional(run, false);
    }

    // Falling due.

    /** Queues a task that has fallen due, even in a full or shut-down pool. Runs no user code. */
    void start(Task<?> task) {
        boolean admitted;
        synchronized (timer) {
            admitted = admit(task, null, true);
        }
        if (admitted) {
            enqueue(task);
        }
    }

    /** Called under the lock. Returns false if the task has been cancelled. If it throws, it can be called again. */
    boolean admit(Task<?> task, @Nullable Cohort cohort, boolean wasArmed) {
        CallContext call = contexts.fallingDue(task, cohort);
        if (!task.tryAdvance(TaskState.SCHEDULED, call == null ? TaskState.QUEUED : call.firstState())) {
            if (call != null) {
                call.leaveCohort();
            }
            return false;
        }
        // In this order, so that the pool is never seen without the task.
        permits.force();
        counters.add(wasArmed ? -1 : 0, 0);
        return true;
    }

    void enqueue(Task<?> task) {
        contexts.start(task, (CallContext) task.hooks());
    }

    void keepJvmUp() {
        housekeeper.ensurePresent();
    }

    // Time.

    long now() {
        return timer.now();
    }

    Instant wallTime(long time) {
        return mode.wallClock().instant().plusNanos(time - timer.now());
    }

    long deadlineOf(ScheduledTask<?> entry) {
        return timer.deadlineOf(entry);
    }

    boolean sharesTimerWith(DelayScheduler other) {
        return timer == other.timer;
    }

    // Stopping.

    /** Rejects whatever is scheduled from now on. */
    public void stop() {
        synchronized (timer) {
            stopped = true;
            timer.flushBuffer();
        }
    }

    public void cancelPeriodic() {
        for (ListedJob job : jobs(Integer.MAX_VALUE)) {
            if (job instanceof PeriodicJob periodic) {
                periodic.cancelPending();
            }
        }
    }

    /** Cancels the one-off tasks that are not yet due; if the JVM is {@code exiting}, not those of its other hooks. */
    public void cancelPending(boolean exiting) {
        if (counters.pending() == 0) {
            return;
        }
        for (TimerEntry armed : timer.armed()) {
            if (armed instanceof ScheduledTask<?> entry && entry.scheduler == this) {
                CallContext caller = entry.caller();
                if (!exiting || caller == null || !drainGate.outlivesDrain(caller.cohort())) {
                    entry.cancelPending();
                }
            }
        }
    }
}
