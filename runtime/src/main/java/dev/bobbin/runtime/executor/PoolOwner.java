package dev.bobbin.runtime.executor;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import org.jspecify.annotations.Nullable;

/** What a pool leaves to its Bobbin, because it may concern the others. */
public interface PoolOwner {
    void reconfigure(ThreadPool pool, PoolSpec spec);

    void close(ThreadPool pool);

    /** Returns the pool of this name, if the Bobbin has one. */
    @Nullable
    ThreadPool find(String name);
}
