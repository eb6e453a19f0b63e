package dev.bobbin.runtime.worker;

import dev.bobbin.Growth;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;

/** The part of a spec that decides when threads come and go. */
record Sizing(int core, int max, int queueCapacity, boolean eager, long keepAliveNanos, boolean coreTimesOut) {
    static Sizing of(PoolSpec spec) {
        return new Sizing(
                spec.coreThreads(),
                spec.maxThreads(),
                spec.queueCapacity(),
                spec.growth() == Growth.EAGER,
                Durations.nanos(spec.keepAlive()),
                spec.coreThreadsTimeOut());
    }
}
