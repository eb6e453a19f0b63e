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

    /** Called when a pool rejects a task, usually on the caller's thread. */
    default void onRejection(ThreadPool pool, String task) {}

    /**
     * Called when an alarm is raised, and again when it recovers. One thread does this for all pools, and also sizes
     * the mixed ones, so hand anything slow to a pool. Only {@link Alarm.Kind#CIRCUIT_OPEN} comes on the thread of
     * the attempt that changed the breaker, and so may overlap with another alarm.
     */
    default void onAlarm(Alarm alarm) {}

    /** Called when an attempt has failed and another will follow, usually on the thread that ran it. */
    default void onRetry(RetryEvent event) {}

    /** Called when an attempt that had to wait for its limit starts, on the thread that runs it. */
    default void onLimitWait(LimitEvent event) {}

    /** Called when a circuit breaker changes its state, usually on the thread of the attempt that caused it. */
    default void onBreakerChange(BreakerEvent event) {}

    /** Called when a method joins {@code Bobbin.methodStats()}, on the thread that creates its first facade. */
    default void onMethodAdded(MethodStats method) {}

    /** Called when a pool is added to a Bobbin that has been built, on the thread that adds it. */
    default void onPoolAdded(ThreadPool pool) {}

    /** Called once, while the pool is {@link ThreadPool.State#TIDYING}. */
    default void onTermination(ThreadPool pool) {}

    /**
     * Returns whether to call the two task hooks: by default, if either is overridden. A listener that says no costs
     * tasks nothing. Must not change.
     */
    default boolean wantsTasks() {
        return overrides("beforeTask") || overrides("afterTask");
    }

    /** Returns whether events should carry times, which costs three clock reads per task. Must not change. */
    default boolean wantsTimes() {
        return false;
    }

    private boolean overrides(String hook) {
        try {
            return getClass().getMethod(hook, TaskEvent.class).getDeclaringClass() != PoolListener.class;
        } catch (NoSuchMethodException | LinkageError cannotTell) {
            // As in a native image, or a class that names an absent type. Calling an empty hook does no harm.
            return true;
        }
    }
}
