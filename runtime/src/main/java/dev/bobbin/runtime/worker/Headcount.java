package dev.bobbin.runtime.worker;

import dev.bobbin.Growth;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;

/**
 * How many threads a pool has, and whether it should have more or fewer. Changed only under the lock of {@link Workers};
 * the questions may be asked without it.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer at a time.
final class Headcount {
    private static final int MOST_LINGERING = 64;

    private final Employer employer;
    private volatile Sizes sizes;

    /** The workers counted against the limit, which leaves out one-off threads. */
    private volatile int threads;

    /** The threads allowed in the stead of excused workers. */
    private volatile int standIns;

    private volatile int limit;
    private int tunedLimit = Integer.MAX_VALUE;
    private int oneOffs;

    Headcount(PoolSpec spec, Employer employer) {
        this.employer = employer;
        sizes = Sizes.of(spec);
        limit = spec.maxThreads();
    }

    int threads() {
        return threads;
    }

    /** Returns whether some worker is free to run tasks, sooner or later. */
    boolean anyAtWork() {
        return threads > standIns;
    }

    /** Returns whether a task that finds no idle worker should get a new one. */
    boolean mayGrow() {
        int count = threads;
        if (count >= limit) {
            return false;
        }
        Sizes now = sizes;
        return now.eager
                || count - standIns < Math.max(now.core, 1)
                || employer.placesHeld() > (long) count + now.queueCapacity;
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

    void add(Worker worker) {
        worker.counted = true;
        threads++;
    }

    /**
     * Returns false if there are as many one-off threads as allowed. One stops counting when its body ends, so that its
     * caller can at once have another, but those that linger in callbacks are bounded too.
     */
    boolean tryAddOneOff(Worker worker, int alive) {
        worker.counted = oneOffs < sizes.max && alive - threads - oneOffs < MOST_LINGERING;
        oneOffs += worker.counted ? 1 : 0;
        return worker.counted;
    }

    /** Does nothing the second time. */
    void remove(Worker worker) {
        if (worker.counted && worker.isOneOff()) {
            oneOffs--;
        } else if (worker.counted) {
            threads--;
        }
        worker.counted = false;
    }

    void resize(PoolSpec spec) {
        sizes = Sizes.of(spec);
        updateLimit();
    }

    void tune(int threadLimit) {
        tunedLimit = threadLimit;
        updateLimit();
    }

    void allowStandIns(int more) {
        standIns += more;
        updateLimit();
    }

    private void updateLimit() {
        long allowed = Math.min(Math.max(tunedLimit, sizes.core), sizes.max);
        limit = (int) Math.min(allowed + standIns, Integer.MAX_VALUE);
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
