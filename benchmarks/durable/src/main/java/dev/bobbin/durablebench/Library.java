package dev.bobbin.durablebench;

/** One way to keep calls in a database. The sender and the workers share nothing else. */
interface Library extends AutoCloseable {
    int THREADS = 16;

    /** Returns once a call of {@link Body#run} is committed. */
    void send(String address, long number);

    /** Starts a node with {@link #THREADS} threads for calls, and returns what stops it. */
    Runnable startWorker();

    @Override
    default void close() {}
}
