package dev.bobbin.runtime.task;

/**
 * The states of a {@link Task}; the package's overview has the transitions. Bytes rather than an enum, because a
 * reference costs three more bytes per call and a collector barrier per transition. Their order matters.
 */
public final class TaskState {
    public static final byte NEW = 0;
    public static final byte HANDED_OFF = 1;
    public static final byte SCHEDULED = 2;
    public static final byte BLOCKED = 3;
    public static final byte QUEUED = 4;

    // The body has started.
    static final byte RUNNING = 5;
    static final byte RUNNING_ON_CALLER = 6;
    static final byte AWAITING_STAGE = 7;

    // The outcome is decided. The result is set, or is about to be.
    static final byte INTERRUPTING = 8;
    static final byte INTERRUPT_DEFERRED = 9;
    static final byte INTERRUPTED = 10;
    static final byte ABORTED = 11;
    static final byte DONE = 12;

    private TaskState() {}

    /** Returns whether a task that has not started holds a permit in this state. */
    public static boolean holdsPermit(byte state) {
        return state == BLOCKED || state == QUEUED;
    }
}
