package dev.bobbin.snapshot;

import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import java.util.List;
import java.util.Map;

/** One pool in a {@link Snapshot}. */
public interface PoolSnapshot {
    /** The pool's name. */
    String name();

    /** Where the pool is in its life. */
    ThreadPool.State state();

    /** Whether it is paused. */
    boolean paused();

    /** The most tasks that may run at once. */
    int maxThreads();

    /** The most tasks that may wait besides. */
    int queueCapacity();

    /** Its settings, such as {@code max-threads}, spelt as they follow {@code bobbin.pool.NAME.} in a key. */
    Map<String, String> settings();

    /** Its counts. */
    PoolStats stats();

    /** The times of a sample of its tasks. */
    Timings timings();

    /** What runs on its threads, the oldest first, up to 100. */
    List<CallSnapshot> running();

    /** What waits, with one group for each reason that applies. */
    List<WaitGroup> waiting();
}
