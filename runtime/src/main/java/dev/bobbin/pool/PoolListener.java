package dev.bobbin.pool;

/**
 * Hooks into every pool of a Bobbin. They are called from many threads at once. What a hook throws is reported as a
 * failure of its own, and changes nothing for the task or the other listeners.
 */
public interface PoolListener {
    /** Called on the task's thread, in its context, just before its body. */
    default void beforeTask(TaskEvent event) {}

    /** Called on the task's thread, in its context, after its body and before its future completes. */
    default void afterTask(TaskEvent event) {}

    /** Called when a pool refuses a task, usually on the caller's thread. */
    default void onRejection(ThreadPool pool, String task) {}

    /**
     * Called when an alarm is raised, and again when it recovers. One thread does this for all pools, and also sizes
     * the mixed ones, so hand anything slow to a pool.
     */
    default void onAlarm(Alarm alarm) {}

    /** Called once, while the pool is {@link ThreadPool.State#TIDYING}. */
    default void onTermination(ThreadPool pool) {}

    /** Returns whether to call the two task hooks. A listener that says no costs tasks nothing. Must not change. */
    default boolean wantsTasks() {
        return true;
    }

    /** Returns whether events should carry times, which costs three clock reads per task. Must not change. */
    default boolean wantsTimes() {
        return false;
    }
}
