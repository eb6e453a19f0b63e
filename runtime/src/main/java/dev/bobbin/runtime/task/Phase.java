package dev.bobbin.runtime.task;

/**
 * The states of a {@link Task}. They only rise. Bytes rather than an enum, because a reference costs three more bytes
 * per call and a collector barrier per transition.
 */
public final class Phase {
    /** Being admitted, or about to run somewhere other than the pool's workers. Holds no place. */
    public static final byte NEW = 0;

    /** In the timer. Holds no place. */
    public static final byte SCHEDULED = 1;

    /** Behind an earlier call with the same key. Holds a place. */
    public static final byte KEYED = 2;

    /** In the queue. Holds a place. */
    public static final byte WAITING = 3;

    /** The body runs on a thread that may be interrupted. From here on, the place is that thread's to free. */
    static final byte RUNNING = 4;

    /** The body runs on a borrowed thread, which is never interrupted. */
    static final byte RUNNING_BORROWED = 5;

    /** The body has returned a stage that is not complete. */
    static final byte AWAITING_STAGE = 6;

    /** Ended from outside, by a thread that is now interrupting the body. The body's thread waits for it. */
    static final byte INTERRUPTING = 7;

    /** Ended from outside while another task ran inside this one. The interrupt is due when that one returns. */
    static final byte INTERRUPT_OWED = 8;

    /** Ended from outside by someone who wanted the body to stop. */
    static final byte INTERRUPTED = 9;

    /** Ended in any other way. The result is set, or is about to be. */
    static final byte DONE = 10;

    private Phase() {}

    /** Returns whether a task that has not started holds a place in this phase. */
    public static boolean holdsPlace(byte phase) {
        return phase == KEYED || phase == WAITING;
    }
}
