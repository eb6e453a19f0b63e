package dev.bobbin.stress.race;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.driver.ManualScheduler;
import dev.bobbin.stress.Route;
import java.time.Clock;
import java.util.concurrent.Future;

/** The real runtime without threads of its own: a test's threads take the parts of the workers and the timer. */
final class DrivenPool implements ManualScheduler, Bobbin.Customizer {
    final ThreadPool pool;
    final Route route;

    private Controls controls;
    private volatile long now;

    DrivenPool() {
        pool = Bobbin.builder().customize(this).build().pool("cpu");
        route = Route.of(pool, "Driven.call", Policy.POOL_DEFAULT);
    }

    /** Runs one waiting task, as a worker would. */
    void runNext() {
        controls.runNextTask();
    }

    /** Runs tasks until none may start. */
    void runAll() {
        while (controls.runNextTask()) {}
    }

    /** Moves the clock to {@code nanos} and fires what is then due, as the timer's thread would. */
    void fireAt(long nanos) {
        now = nanos;
        controls.fireDueTimers();
    }

    /** Returns whether the pool holds nothing, and has counted exactly this many tasks in and out. */
    boolean isSettledAfter(int tasks) {
        PoolStats stats = pool.stats();
        return stats.submitted() == tasks && stats.ended() == tasks && stats.queued() == 0 && stats.scheduled() == 0;
    }

    @Override
    public void customize(Bobbin.Builder builder) {}

    @Override
    public void attach(Controls attached) {
        controls = attached;
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public Clock wallClock() {
        return Clock.systemUTC();
    }

    @Override
    public PoolSpec undefinedPool(String name) {
        return PoolSpec.single(name);
    }

    @Override
    public void workArrived() {}

    @Override
    public void beforeWaiting(Future<?> future) {}
}
