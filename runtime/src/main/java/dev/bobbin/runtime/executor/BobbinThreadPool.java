package dev.bobbin.runtime.executor;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Cron;
import dev.bobbin.runtime.admission.Admission;
import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.core.CurrentSpec;
import dev.bobbin.runtime.core.PoolActivity;
import dev.bobbin.runtime.monitor.PoolSampler;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.schedule.DelayScheduler;
import dev.bobbin.runtime.schedule.Job;
import dev.bobbin.runtime.schedule.OneShot;
import dev.bobbin.runtime.schedule.PeriodicJob;
import dev.bobbin.runtime.schedule.Trigger;
import dev.bobbin.runtime.schedule.Triggers;
import dev.bobbin.runtime.task.FunctionTask;
import dev.bobbin.runtime.task.MethodConfig;
import dev.bobbin.runtime.task.StageExecutor;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The executor that users hold. Each method hands over to the part of the pool that does the work. */
public final class BobbinThreadPool extends StageExecutor implements ThreadPool {
    private final CurrentSpec spec;
    private final CallServices calls;
    private final Admission admission;
    private final DelayScheduler scheduler;
    private final PoolActivity activity;
    private final TaskQueue queue;
    private final PoolShutdown shutdown;
    private final PoolOwner owner;

    BobbinThreadPool(
            CurrentSpec spec,
            CallServices calls,
            PoolActivity activity,
            TaskQueue queue,
            PoolShutdown shutdown,
            PoolOwner owner) {
        this.queue = queue;
        this.spec = spec;
        this.calls = calls;
        this.admission = calls.admission();
        this.scheduler = calls.scheduler();
        this.activity = activity;
        this.shutdown = shutdown;
        this.owner = owner;
    }

    /** Returns what facades need of the pool behind the interface. */
    public static CallServices servicesOf(ThreadPool pool) {
        if (requireNonNull(pool, "pool") instanceof BobbinThreadPool own) {
            return own.calls;
        }
        throw new IllegalArgumentException(
                "A " + pool.getClass().getName()
                        + " is not one of Bobbin's pools. Get the pool from Bobbin.pool(name); in a test, from bobbin-testing.");
    }

    // Submitting.

    @Override
    public void execute(Runnable task) {
        admission.execute(requireNonNull(task, "task"));
    }

    @Override
    protected MethodConfig executorMethod() {
        return admission.executorMethod();
    }

    @Override
    protected void submitStage(Task<?> task, @Nullable CapturedContext context) {
        admission.submitStage(task, context);
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task) {
        return submitTask(new FunctionTask<>(task));
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Runnable task, T result) {
        return submitTask(FunctionTask.withResult(task, result));
    }

    @Override
    public CompletableFuture<?> submit(Runnable task) {
        return submitTask(new FunctionTask<>(task));
    }

    private <T extends @Nullable Object> CompletableFuture<T> submitTask(Task<T> task) {
        task.bind(admission.executorMethod(), false);
        admission.submit(task, true);
        return task;
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return new BulkInvocation<T>(this, admission, tasks, BulkInvocation.UNTIMED).all();
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        return new BulkInvocation<T>(this, admission, tasks, unit.toNanos(timeout)).all();
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return new BulkInvocation<T>(this, admission, tasks, BulkInvocation.UNTIMED).any();
        } catch (TimeoutException e) {
            throw new AssertionError("An untimed wait timed out.", e);
        }
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new BulkInvocation<T>(this, admission, tasks, unit.toNanos(timeout)).any();
    }

    // Scheduling.

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return OneShot.schedule(scheduler, task, false, unit.toNanos(delay));
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return OneShot.schedule(scheduler, task, true, unit.toNanos(delay));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        requireNonNull(task, "task");
        return repeat(
                task,
                PeriodicJob.Kind.EXECUTOR,
                new Triggers.CatchingUp(unit.toNanos(initialDelay), positive(period, unit)));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        requireNonNull(task, "task");
        return repeat(
                task,
                PeriodicJob.Kind.EXECUTOR,
                new Triggers.FixedDelay(unit.toNanos(initialDelay), positive(delay, unit)));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, String cron, ZoneId zone) {
        requireNonNull(task, "task");
        Clock clock = calls.shared().mode().wallClock();
        return repeat(
                task,
                PeriodicJob.Kind.CRON,
                new Triggers.OnCron(Cron.parse(cron), clock, requireNonNull(zone, "zone"), 0));
    }

    private ScheduledFuture<?> repeat(Runnable task, PeriodicJob.Kind kind, Trigger trigger) {
        PeriodicJob job = new PeriodicJob(scheduler, new RunnableJob(task, admission.executorMethod()), kind, trigger);
        job.start();
        return job;
    }

    private static long positive(long interval, TimeUnit unit) {
        long nanos = unit.toNanos(interval);
        if (nanos <= 0) {
            throw new IllegalArgumentException("The time between runs is " + nanos + " ns. Use more than 0.");
        }
        return nanos;
    }

    private record RunnableJob(Runnable body, MethodConfig method) implements Job {
        @Override
        public String name() {
            return TaskNames.of(body);
        }

        @Override
        public Task<?> newRun() {
            Task<?> run = FunctionTask.runOf(body);
            run.bind(method, true);
            return run;
        }
    }

    // Control.

    /** Returns what the monitors look at. */
    public PoolSampler sampler() {
        return new PoolSampler(this, activity, queue, calls.contexts(), admission.keys(), calls.shared());
    }

    @Override
    public String name() {
        return spec.get().name();
    }

    @Override
    public PoolSpec spec() {
        return spec.get();
    }

    @Override
    public PoolStats stats() {
        return activity.stats();
    }

    @Override
    public State state() {
        return shutdown.state();
    }

    @Override
    public void pause() {
        shutdown.pause();
    }

    @Override
    public void resume() {
        shutdown.resume();
    }

    @Override
    public boolean isPaused() {
        return shutdown.isPaused();
    }

    @Override
    public void reconfigure(PoolSpec next) {
        owner.reconfigure(this, requireNonNull(next, "spec"));
    }

    @Override
    public void shutdown() {
        shutdown.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return shutdown.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return state() != State.RUNNING;
    }

    @Override
    public boolean isTerminated() {
        return state() == State.TERMINATED;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return shutdown.awaitTermination(timeout, unit);
    }

    @Override
    public void close() {
        owner.close(this);
    }

    @Override
    public String toString() {
        return "ThreadPool \"" + name() + "\" (" + state() + ", " + stats() + ")";
    }
}
