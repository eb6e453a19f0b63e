package dev.bobbin.runtime.schedule;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.admission.CallContext;
import dev.bobbin.runtime.admission.CallObserver;
import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskState;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A job that runs again and again. Each run is a task of its own, and the next is armed when it has ended, so runs never
 * overlap. The timer's lock guards the fields.
 */
public final class PeriodicJob extends ScheduledTask<@Nullable Void> implements CallObserver, Recovery.Step, ListedJob {
    /** Who asked for the job, which decides what it has in common with them. */
    public enum Kind {
        /** By the JDK's interface: it has its caller's context, waits its turn in the queue, and a failure ends it. */
        EXECUTOR,

        /** By a cron expression in code: it has its caller's context, takes the next free worker, and goes on. */
        CRON,

        /** By {@code @Scheduled}: as {@link #CRON}, but it belongs to no caller. */
        ANNOTATED
    }

    private final Job job;
    private final Kind kind;
    private final Object lock;
    private final CompletableFuture<@Nullable Void> end = new CompletableFuture<>();
    private @Nullable CallContext caller;

    /** Null while the job is switched off. */
    private @Nullable Trigger trigger;

    /** Whether the trigger has yet to give its first time. */
    private boolean triggerIsNew = true;

    private boolean armed;
    private @Nullable ConditionalCall run;
    private long startedAt;

    // The last run that has ended, if lastStart is not negative.
    private long lastStart = -1;
    private long lastEnd;
    private @Nullable String lastFailure;

    public PeriodicJob(DelayScheduler scheduler, Job job, Kind kind, @Nullable Trigger trigger) {
        super(scheduler);
        this.job = job;
        this.kind = kind;
        this.trigger = trigger;
        this.lock = scheduler.lock();
    }

    /** Arms the first run, or throws the pool's rejection. */
    public void start() {
        if (kind != Kind.ANNOTATED || scheduler.isDraining()) {
            // This run only holds the context, unless that cannot be captured: then it fails, which reports why.
            Task<?> holder = job.newRun();
            try {
                caller = scheduler.captureCaller(holder);
            } catch (Throwable e) {
                holder.failIfNotStarted(Outcome.FAILED, e);
                end.completeExceptionally(e);
                return;
            }
        }
        scheduler.register(this, job.name());
        armNext();
    }

    /** Gives the job other times, or none. A run that has fallen due is left to end. */
    public void retime(@Nullable Trigger next) {
        synchronized (lock) {
            trigger = next;
            triggerIsNew = true;
            disarm(false);
        }
        armNext();
    }

    private void armNext() {
        boolean overdue;
        synchronized (lock) {
            if (end.isDone() || armed || run != null || trigger == null) {
                return;
            }
            long now = scheduler.now();
            long due =
                    triggerIsNew ? trigger.first(now) : trigger.next(deadline(), startedAt < 0 ? now : startedAt, now);
            overdue = due <= now;
            scheduler.arm(this, due, overdue);
            armed = true;
            triggerIsNew = false;
        }
        scheduler.keepJvmUp();
        if (overdue) {
            fire();
        }
    }

    @Override
    protected void fire() {
        ConditionalCall next;
        synchronized (lock) {
            // A late firing, after the job has been cancelled or given other times; or one that an extra run puts off.
            if (!armed || isInWheel() || trigger == null || run != null) {
                return;
            }
            long now = scheduler.now();
            long confirmed = trigger.confirm(now);
            if (confirmed > now) {
                scheduler.postpone(this, confirmed);
                return;
            }
            next = admitRun(true);
            armed = false;
        }
        scheduler.enqueue(next.task());
    }

    @Override
    public boolean runNow() {
        ConditionalCall extra;
        synchronized (lock) {
            if (end.isDone() || run != null || !scheduler.mayRunJobs()) {
                return false;
            }
            extra = admitRun(false);
        }
        scheduler.enqueue(extra.task());
        return true;
    }

    /** Called under the lock. If it throws, it has changed nothing. */
    private ConditionalCall admitRun(boolean wasArmed) {
        ConditionalCall next = scheduler.contextOfRun(job.newRun());
        next.inheritCaller(kind == Kind.ANNOTATED ? null : caller);
        next.observe(this);
        if (kind != Kind.EXECUTOR) {
            next.makeUrgent();
        }
        job.prepare(next);
        next.task().initState(TaskState.SCHEDULED);
        scheduler.admit(next.task(), caller == null ? null : caller.cohort(), wasArmed);
        run = next;
        startedAt = -1;
        return next;
    }

    @Override
    public Status status() {
        synchronized (lock) {
            Run last = lastStart < 0
                    ? null
                    : new Run(scheduler.wallTime(lastStart), Duration.ofNanos(lastEnd - lastStart), lastFailure);
            return new Status(job.name(), job.entry(), trigger, run != null, last, armed ? nextRun() : null);
        }
    }

    private Instant nextRun() {
        Instant exact = requireNonNull(trigger).wallTime();
        return exact != null ? exact : scheduler.wallTime(dueAt());
    }

    @Override
    public void started() {
        startedAt = scheduler.now();
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        ConditionalCall last;
        boolean wasExtra;
        synchronized (lock) {
            last = requireNonNull(run);
            run = null;
            wasExtra = armed;
            if (startedAt >= 0) {
                lastStart = startedAt;
                lastEnd = scheduler.now();
                lastFailure = failure == null ? null : failure.getClass().getName();
            }
        }
        try {
            if (failure != null
                    && kind == Kind.EXECUTOR
                    && !wasExtra
                    && !last.task().wasImposed()) {
                end.completeExceptionally(
                        failure instanceof CancellationException ? new CompletionException(failure) : failure);
                scheduler.deregister(this);
            }
            armNext();
            if (wasExtra) {
                fire();
            }
        } catch (VirtualMachineError e) {
            last.task().environment().recovery().defer(this, this);
        }
    }

    @Override
    public void retry(Object self) {
        armNext();
        fire();
    }

    @Override
    @Nullable
    CallContext caller() {
        return caller;
    }

    @Override
    void cancelPending() {
        cancel(false);
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean first = !end.isDone() && end.cancel(false);
        ConditionalCall current;
        synchronized (lock) {
            disarm(true);
            current = run;
        }
        scheduler.deregister(this);
        if (current != null && first && mayInterruptIfRunning) {
            current.task().tryCancel(true);
        } else if (current != null && !current.hasStarted()) {
            current.task().cancelIfNotStarted(Outcome.CANCELLED, "The job was cancelled.");
        }
        return first;
    }

    private void disarm(boolean countsAsCancelled) {
        if (armed) {
            armed = false;
            scheduler.disarm(this, countsAsCancelled);
        }
    }

    @Override
    long dueAt() {
        synchronized (lock) {
            return trigger == null ? deadline() : trigger.dueAt(deadline(), scheduler.now());
        }
    }

    @Override
    public boolean isCancelled() {
        return end.isCancelled();
    }

    @Override
    public boolean isDone() {
        return end.isDone();
    }

    @Override
    public @Nullable Void get() throws InterruptedException, ExecutionException {
        return end.get();
    }

    @Override
    public @Nullable Void get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return end.get(timeout, unit);
    }
}
