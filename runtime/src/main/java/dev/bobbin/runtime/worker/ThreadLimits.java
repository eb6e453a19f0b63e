package dev.bobbin.runtime.worker;

import dev.bobbin.Growth;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;

/**
 * How many threads a pool has, and whether it should have more or fewer. Changed only under the package's lock;
 * the questions may be asked without it.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer at a time.
final class ThreadLimits {
    private static final int MAX_LINGERING = 64;

    private final WorkerCallbacks callbacks;
    private volatile Sizes sizes;

    /** The workers counted against the limit, which leaves out overflow threads. */
    private volatile int threads;

    /** The threads allowed in place of workers that are blocked in a close. */
    private volatile int compensation;

    private volatile int limit;
    private int tunedLimit = Integer.MAX_VALUE;
    private int overflow;

    ThreadLimits(PoolSpec spec, WorkerCallbacks callbacks) {
        this.callbacks = callbacks;
        sizes = Sizes.of(spec);
        limit = spec.maxThreads();
    }

    int threads() {
        return threads;
    }

    /** Returns whether some worker is free to run tasks, sooner or later. */
    boolean anyAtWork() {
        return threads > compensation;
    }

    /** Returns whether a task that finds no idle worker should get a new one. */
    boolean mayGrow() {
        int count = threads;
        if (count >= limit) {
            return false;
        }
        Sizes now = sizes;
        return now.eager
                || count - compensation < Math.max(now.core, 1)
                || callbacks.permitsHeld() > (long) count + now.queueCapacity;
    }

    boolean lacksCore() {
        return threads < sizes.core;
    }

    boolean isOverLimit() {
        return threads > limit;
    }

    /** Returns how long an idle worker may stay: 0 if there are too many, {@code Long.MAX_VALUE} for ever. */
    long keepAliveNanos() {
        Sizes now = sizes;
        if (isOverLimit()) {
            return 0;
        }
        return now.coreTimesOut || threads > now.core ? now.keepAliveNanos : Long.MAX_VALUE;
    }

    int limit() {
        return limit;
    }

    /** An overflow thread stops counting when its body ends, but those that linger in callbacks are bounded too. */
    boolean hasRoomForOverflow(int alive) {
        return overflow < sizes.max && alive - overflow < MAX_LINGERING;
    }

    void add(Worker worker) {
        worker.counted = true;
        count(worker, 1);
    }

    /** Does nothing the second time. */
    void remove(Worker worker) {
        count(worker, worker.counted ? -1 : 0);
        worker.counted = false;
    }

    private void count(Worker worker, int change) {
        if (worker.role == Worker.Role.OVERFLOW) {
            overflow += change;
        } else if (change != 0) {
            threads += change;
        }
    }

    void resize(PoolSpec spec) {
        sizes = Sizes.of(spec);
        updateLimit();
    }

    void tune(int threadLimit) {
        tunedLimit = threadLimit;
        updateLimit();
    }

    void allowCompensation(int more) {
        compensation += more;
        updateLimit();
    }

    private void updateLimit() {
        long allowed = Math.min(Math.max(tunedLimit, sizes.core), sizes.max);
        limit = (int) Math.min(allowed + compensation, Integer.MAX_VALUE);
    }

    private record Sizes(
            int core, int max, int queueCapacity, boolean eager, long keepAliveNanos, boolean coreTimesOut) {
        static Sizes of(PoolSpec spec) {
            return new Sizes(
                    spec.coreThreads(),
                    spec.maxThreads(),
                    spec.queueCapacity(),
                    spec.growth() == Growth.EAGER,
                    Durations.nanos(spec.keepAlive()),
                    spec.coreThreadsTimeOut());
        }
    }
}
