package dev.bobbin.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.runtime.task.Stage;
import dev.bobbin.runtime.task.Task;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A periodic job. Each run is a task of its own, and the next is armed when it ends, so runs never overlap. */
final class Series implements ScheduledFuture<@Nullable Void> {
    private final Engine engine;
    private final Site site;
    private final Job job;
    private final Cadence cadence;

    /**
     * Whether this is the executor's kind of series, which carries its caller's context and which a failure ends. An
     * annotated job does neither: it belongs to no caller.
     */
    private final boolean callers;

    private final CompletableFuture<@Nullable Void> end = new CompletableFuture<>();
    private @Nullable CallExtras captured;

    /** The latest run. Replaced under the timer's lock, together with arming it. */
    private volatile @Nullable Due current;

    Series(Engine engine, String name, Job job, Cadence cadence, boolean callers) {
        this.engine = engine;
        this.site = Site.of(engine, name);
        this.job = job;
        this.cadence = cadence;
        this.callers = callers;
    }

    /** Arms the first run, or throws the pool's refusal. */
    void start() {
        Run first = new Run();
        if (callers && engine.admission.needsExtras()) {
            captured = new CallExtras(engine, first, engine.observers());
            try {
                captured.captureCaller();
            } catch (Throwable e) {
                current = first.due;
                prepare(first);
                first.fail(Outcome.FAILED, e, false);
                return;
            }
        }
        Scheduler scheduler = engine.scheduler();
        prepare(first);
        scheduler.accept(first.due, cadence.first(scheduler.now()), this);
    }

    Due due() {
        return requireNonNull(current);
    }

    /** Called under the timer's lock. */
    void armed(Due run) {
        current = run;
    }

    private void prepare(Run run) {
        run.bind(site, false);
        if (captured != null || engine.observers().watchTasks()) {
            CallExtras extras = new CallExtras(engine, run, engine.observers());
            if (captured != null) {
                extras.inherit(captured);
            }
            run.attach(extras);
        }
        var unused = run.whenComplete((value, failure) -> runEnded(run, failure));
    }

    private void runEnded(Run run, @Nullable Throwable failure) {
        if (failure != null && !run.isCancelled()) {
            engine.report(site.name(), Stage.unwrap(failure), run.extras());
            if (callers) {
                end.completeExceptionally(failure);
            }
        }
        if (run.isCancelled() || end.isDone() || !armNext(run)) {
            end.cancel(false);
            engine.scheduler().forget(this);
        }
    }

    private boolean armNext(Run last) {
        Scheduler scheduler = engine.scheduler();
        Run next = new Run();
        prepare(next);
        long now = scheduler.now();
        long deadline = cadence.next(last.due.deadline(), last.startedAt < 0 ? now : last.startedAt, now);
        if (!scheduler.proceed(next.due, deadline, this)) {
            return false;
        }
        // Re-check: a canceller that came first saw the run before this one.
        if (end.isDone()) {
            next.withdraw(Outcome.CANCELLED, "The series was cancelled.");
        }
        return true;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean first = !end.isDone() && end.cancel(false);
        Task<?> run = due().task;
        if (!run.withdraw(Outcome.CANCELLED, "The series was cancelled.") && first && mayInterruptIfRunning) {
            run.cancel(true);
        }
        return first;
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

    @Override
    public long getDelay(TimeUnit unit) {
        return due().delay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return due().compareTo(other);
    }

    private final class Run extends Task<@Nullable Object> implements Due.Holder {
        final Due due = new Due(engine.scheduler(), this);
        long startedAt = -1;

        Run() {
            super(true);
        }

        @Override
        protected @Nullable Object invoke() throws Throwable {
            startedAt = due.scheduler.now();
            return end.isDone() ? null : job.run();
        }

        @Override
        public Due due() {
            return due;
        }

        @Override
        public long confirm(long now) {
            return cadence.confirm(now);
        }
    }
}
