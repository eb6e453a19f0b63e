package dev.bobbin.runtime.rig;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.monitor.PoolSampler;

/** Lets a test watch a pool as the housekeeper does. */
public final class Samplers {
    private Samplers() {}

    public static PoolSampler of(ThreadPool pool) {
        return ((BobbinThreadPool) pool).sampler();
    }
}
