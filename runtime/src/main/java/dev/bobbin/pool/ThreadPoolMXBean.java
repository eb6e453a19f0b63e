package dev.bobbin.pool;

/**
 * A pool as JMX shows it, once {@code Bobbin.Builder.jmx} has turned that on. The figures are those of {@link
 * PoolStats}. A bad value is rejected with an {@link IllegalArgumentException}, and changes nothing.
 */
public interface ThreadPoolMXBean {
    /** Returns the name of the pool's {@link ThreadPool.State}. */
    String getState();

    /** Returns every setting now in force, as text. */
    String getSpec();

    /** Returns the workers alive. */
    int getThreads();

    /** Returns the most workers that were ever alive at once. */
    int getLargestThreads();

    /** Returns the tasks running on workers. */
    int getActive();

    /** Returns the tasks waiting. */
    int getQueued();

    /** Returns the tasks not yet due. */
    int getScheduled();

    /** Returns the tasks offered to the pool. */
    long getSubmitted();

    /** Returns the tasks that ended normally. */
    long getSucceeded();

    /** Returns the tasks that threw. */
    long getFailed();

    /** Returns the tasks rejected. */
    long getRejected();

    /** Returns the tasks dropped by a discarding policy. */
    long getDiscarded();

    /** Returns the tasks cancelled. */
    long getCancelled();

    /** Returns the calls that passed their timeout. */
    long getTimedOut();

    /** Returns the tasks that ran on the calling thread. */
    long getRanOnCaller();

    /** Returns the number of threads that stay when idle. */
    int getCoreThreads();

    /** Sets the number of threads that stay when idle, raising the maximum to fit. */
    void setCoreThreads(int threads);

    /** Returns the most threads that there can be. */
    int getMaxThreads();

    /** Sets the most threads that there can be, lowering the core to fit. */
    void setMaxThreads(int threads);

    /** Returns how many tasks may wait. */
    int getQueueCapacity();

    /** Sets how many tasks may wait. */
    void setQueueCapacity(int tasks);

    /** Changes any one setting, named and written as in a settings file: {@code set("keep-alive", "5s")}. */
    void set(String setting, String value);

    /** Returns whether the pool is paused. */
    boolean isPaused();

    /** Stops starting tasks. */
    void pause();

    /** Undoes {@link #pause()}. */
    void resume();

    /** Returns a snapshot as text: what runs, and what waits for what. It covers all the pools of this one's Bobbin. */
    String dump();

    /** Cancels the call that has this id in a dump, in whichever pool. Returns false if it has ended. */
    boolean cancel(String id);
}
