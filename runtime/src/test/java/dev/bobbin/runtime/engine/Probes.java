package dev.bobbin.runtime.engine;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.monitor.Probe;

/** Lets tests outside this package watch a pool as the keeper does. */
public final class Probes {
    private Probes() {}

    public static Probe of(ThreadPool pool) {
        return Pool.of(pool).engine.oversight.probe();
    }
}
