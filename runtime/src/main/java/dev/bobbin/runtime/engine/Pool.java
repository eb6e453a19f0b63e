package dev.bobbin.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.task.Owner;
import dev.bobbin.runtime.task.Site;
import dev.bobbin.runtime.task.StageExecutor;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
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

/** The face of an {@link Engine}: the executor that users hold, and the entry for facades. */
public final class Pool implements ThreadPool, StageExecutor {
    /** Stands for the key of a call that has none, since null is a key. */
    public static final Object UNORDERED = Admission.UNORDERED;

    final Engine engine;
    private final Admission admission;

    Pool(Engine engine) {
        this.engine = engine;
        this.admission = engine.admission;
    }

    /** Returns the pool behind the interface. */
    public static Pool of(ThreadPool pool) {
        if (requireNonNull(pool, "pool") instanceof Pool own) {
            return own;
        }
        throw new IllegalArgumentException(
                "A " + pool.getClass().getName()
                        + " is not one of Bobbin's pools. Get the pool from Bobbin.pool(name); in a test, from bobbin-testing.");
    }

    // For facades.

    public Owner owner() {
        return engine;
    }

    /** Submits a call whose caller gets its future, where any refusal goes. */
    public void call(Task<?> task, Site site, @Nullable Object key) {
        admission.submitOrFail(task, site, key);
    }

    /** Submits a call whose failure is reported, and whose refusal is thrown. */
    public void callDetached(Task<?> task, Site site, @Nullable Object key) {
        admission.submitOrThrow(task, site, true, key);
    }

    /** Starts a periodic job that goes on after a failure. */
    public Future<?> repeat(String name, Job job, Cadence cadence) {
        Series series = new Series(engine, name, job, cadence, false);
        series.start();
        return series;
    }

    public Clock wallClock() {
        return engine.host.driver == null ? Clock.systemUTC() : engine.host.driver.wallClock();
    }

    // Submitting.

    @Override
    public void execute(Runnable task) {
        admission.execute(requireNonNull(task, "task"));
    }

    @Override
    public Task<?> executeAsTask(Runnable function) {
        Task<?> task = new Submitted.StageFunction(function);
        admission.submitOrThrow(task, engine.site, false, UNORDERED);
        return task;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task) {
        return enter(new Submitted<>(task));
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Runnable task, T result) {
        return enter(new Submitted<>(task, result));
    }

    @Override
    public CompletableFuture<?> submit(Runnable task) {
        return enter(new Submitted<>(task, null));
    }

    private <T extends @Nullable Object> CompletableFuture<T> enter(Submitted<T> task) {
        admission.submitOrThrow(task, engine.site, false, UNORDERED);
        return task;
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return new Batch<T>(this, tasks, Batch.UNTIMED).all();
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        return new Batch<T>(this, tasks, unit.toNanos(timeout)).all();
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return new Batch<T>(this, tasks, Batch.UNTIMED).any();
        } catch (TimeoutException e) {
            throw new AssertionError("An untimed wait timed out.", e);
        }
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new Batch<T>(this, tasks, unit.toNanos(timeout)).any();
    }

    // Scheduling.

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return delay(new DelayedTask<>(engine.scheduler(), task), unit.toNanos(delay));
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return delay(new DelayedTask<>(engine.scheduler(), task), unit.toNanos(delay));
    }

    private <V> ScheduledFuture<V> delay(DelayedTask<V> task, long nanos) {
        engine.scheduler().schedule(task, nanos);
        return task;
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return periodic(task, new Interval(unit.toNanos(initialDelay), unit.toNanos(period), true));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return periodic(task, new Interval(unit.toNanos(initialDelay), unit.toNanos(delay), false));
    }

    private ScheduledFuture<?> periodic(Runnable task, Interval interval) {
        requireNonNull(task, "task");
        if (interval.nanos <= 0) {
            throw new IllegalArgumentException("The time between runs is " + interval.nanos + " ns. Use more than 0.");
        }
        Job job = () -> {
            task.run();
            return null;
        };
        Series series = new Series(engine, TaskNames.of(task), job, interval, true);
        series.start();
        return series;
    }

    /** The cadence that the executor's interface promises: at a fixed rate, late runs are made up one after another. */
    private record Interval(long initialNanos, long nanos, boolean fixedRate) implements Cadence {
        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            return Timer.after(fixedRate ? due : now, nanos);
        }
    }

    // Control.

    @Override
    public String name() {
        return engine.name;
    }

    @Override
    public PoolSpec spec() {
        return engine.spec();
    }

    @Override
    public PoolStats stats() {
        return engine.stats();
    }

    @Override
    public State state() {
        return engine.lifecycle.state();
    }

    @Override
    public void pause() {
        engine.lifecycle.pause();
    }

    @Override
    public void resume() {
        engine.lifecycle.resume();
    }

    @Override
    public boolean isPaused() {
        return engine.gate.isClosed();
    }

    @Override
    public void reconfigure(PoolSpec spec) {
        engine.host.reconfigure(List.of(this), present -> List.of(requireNonNull(spec, "spec")));
    }

    @Override
    public void shutdown() {
        engine.lifecycle.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return engine.lifecycle.shutdownNow();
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
        return engine.lifecycle.awaitTermination(timeout, unit);
    }

    @Override
    public void close() {
        engine.host.closing.closePool(engine);
    }

    @Override
    public String toString() {
        return "ThreadPool \"" + name() + "\" (" + state() + ", " + stats() + ")";
    }
}
