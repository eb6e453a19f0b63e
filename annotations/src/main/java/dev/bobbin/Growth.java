package dev.bobbin;

/** When a pool grows beyond its core threads. */
public enum Growth {
    /** Threads start, up to the maximum, before any task waits. */
    EAGER,

    /** Threads beyond the core start only once the queue is full, as in {@code ThreadPoolExecutor}. */
    QUEUE_FIRST
}
