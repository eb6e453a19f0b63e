package dev.bobbin.runtime.schedule;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.admission.CallContext;
import dev.bobbin.runtime.task.FunctionTask;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.task.TimerTrail;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Work that runs once, after a delay. Most such work is a timeout that is cancelled before it falls due, so until someone
 * needs more, this small object is all there is.
 */
public sealed class OneShot<T extends @Nullable Object> extends ScheduledTask<T> {
    private static final VarHandle WORK = Handles.field(MethodHandles.lookup(), OneShot.class, "work", Object.class);

    /** The {@code Runnable} or {@code Callable}; then the task that runs it, or null if it was cancelled without one. */
    private volatile @Nullable Object work;

    private boolean callable;

    private OneShot(DelayScheduler scheduler, Object body, boolean callable) {
        super(scheduler);
        this.callable = callable;
        WORK.setOpaque(this, requireNonNull(body, "task"));
    }

    /** Schedules a {@code Runnable}, or if {@code callable}, a {@code Callable}; or throws the pool's rejection. */
    public static <T extends @Nullable Object> ScheduledFuture<T> schedule(
            DelayScheduler scheduler, Object body, boolean callable, long delayNanos) {
        TimerTrail trail = RunContext.trailForTimer();

        OneShot<T> shot = trail == null
                ? new OneShot<>(scheduler, body, callable)
                : new OnTrail<>(scheduler, body, callable, trail);
        if (scheduler.needsContext()) {
            Task<T> task = shot.newRun(body);
            shot.work = task;
            try {
                scheduler.captureCaller(task);
            } catch (Throwable e) {
                task.failIfNotStarted(Outcome.FAILED, e);
                return shot;
            }
            task.initState(TaskState.SCHEDULED);
        }
        scheduler.schedule(shot, body, delayNanos);
        if (trail != null) {
            trail.timerSet();
        }
        return shot;
    }

    /** Returns the task, making it if need be; null if there will never be one. */
    @SuppressWarnings("unchecked") // Only this object's own run is put there.
    private @Nullable Task<T> task() {
        while (true) {
            Object seen = work;
            if (seen == null || seen instanceof Run) {
                return (Task<T>) seen;
            }
            Task<T> run = newRun(seen);
            run.initState(TaskState.SCHEDULED);
            WORK.compareAndSet(this, seen, (Object) run);
        }
    }

    private Task<T> newRun(Object body) {
        Task<T> run = new Run<>(body, callable, this);
        run.bind(scheduler.executorMethod(), false);
        return run;
    }

    @Override
    protected void fire() {
        Task<T> task = task();
        if (task != null) {
            scheduler.start(task);
        }
    }

    @Override
    protected boolean mayBeBuffered() {
        return scheduler.hasRoomToSpare();
    }

    @Override
    protected boolean leaveBuffer() {
        Object seen = work;
        return scheduler.countLeavingBuffer(seen != null && !(seen instanceof Run<?> run && run.hasLeftQueue()));
    }

    @Override
    @Nullable
    CallContext caller() {
        return work instanceof Run<?> run ? (CallContext) run.hooks() : null;
    }

    @Override
    void cancelPending() {
        if (!cancelWithoutTask() && work instanceof Run<?> run) {
            run.cancelIfNotStarted(Outcome.CANCELLED, "The pool was closed before the task fell due.");
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return cancelWithoutTask() || !(work instanceof Run<?> run) || run.cancel(mayInterruptIfRunning);
    }

    private boolean cancelWithoutTask() {
        Object seen = work;
        boolean cancels = seen != null && !(seen instanceof Run) && WORK.compareAndSet(this, seen, (Object) null);
        if (cancels) {
            scheduler.withdraw(this);
        }
        return cancels;
    }

    @Override
    public boolean isCancelled() {
        Object seen = work;
        return seen == null || (seen instanceof Run<?> run && run.isCancelled());
    }

    @Override
    public boolean isDone() {
        Object seen = work;
        return seen == null || (seen instanceof Run<?> run && run.isDone());
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        return future().get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        return future().get(timeout, unit);
    }

    private Future<T> future() {
        Task<T> task = task();
        if (task == null) {
            throw new CancellationException("The task was cancelled.");
        }
        return task;
    }

    /** A class of its own, so that other timers need no field for the trail. */
    private static final class OnTrail<T extends @Nullable Object> extends OneShot<T> {
        private final TimerTrail trail;
        private boolean left;

        OnTrail(DelayScheduler scheduler, Object body, boolean callable, TimerTrail trail) {
            super(scheduler, body, callable);
            this.trail = trail;
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            leaveTrail();
            return super.cancel(mayInterruptIfRunning);
        }

        private synchronized void leaveTrail() {
            if (!left) {
                left = true;
                trail.timerEnded();
            }
        }
    }

    private static final class Run<T extends @Nullable Object> extends FunctionTask<T> {
        private OneShot<T> shot;

        Run(Object body, boolean callable, OneShot<T> shot) {
            super(body, callable);
            this.shot = shot;
        }

        @Override
        protected @Nullable TimerTrail timerTrail() {
            return shot instanceof OnTrail<T> followed ? followed.trail : null;
        }

        @Override
        public @Nullable Object invoke() throws Exception {
            try {
                return super.invoke();
            } finally {
                if (shot instanceof OnTrail<T> followed) {
                    followed.leaveTrail();
                }
            }
        }

        @Override
        protected void leaveTimer() {
            shot.scheduler.withdraw(shot);
        }
    }
}
