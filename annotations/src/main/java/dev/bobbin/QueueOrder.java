package dev.bobbin;

/** The order in which a pool starts its waiting tasks. */
public enum QueueOrder {
    /** Oldest first. */
    FIFO,

    /** Highest priority first, and oldest first among equals. */
    PRIORITY,

    /** A worker runs the newest task that it submitted itself; one with none takes the oldest of someone else's. */
    WORK_STEALING
}
