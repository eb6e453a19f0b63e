package dev.bobbin.runtime.monitor;

/** A pool, as its {@link ThreadLimitTuner} sees it. */
interface PoolLoad {
    /** Returns how many tasks the pool's own threads have finished. It dips while a task runs on its caller. */
    long finished();

    /** Returns whether a task waits that another thread could start. */
    boolean hasBacklog();

    int threads();

    /** Looks at every busy thread, which is too dear to do on each tick. */
    Activity activity();

    /** How many threads are inside a task and blocked, and how many are inside one and want a processor. */
    record Activity(int waiting, int computing) {}
}
