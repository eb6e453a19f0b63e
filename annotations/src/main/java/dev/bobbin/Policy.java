package dev.bobbin;

/** What happens to a call when its pool is full. After shutdown every policy acts as {@link #ABORT}. */
public enum Policy {
    /** Whatever the pool is set to do. */
    POOL_DEFAULT,

    /** The call is rejected with a {@code RejectedExecutionException} that gives the pool's name and figures. */
    ABORT,

    /**
     * The call runs on the calling thread, which Bobbin never interrupts. It shares the caller's transaction, locks and
     * other thread-locals.
     */
    CALLER_RUNS,

    /**
     * The caller waits for room, up to the pool's block timeout or the call's own timeout, and is then rejected. An
     * interrupt ends the wait and stays set. The pool's own worker lends its turn to the call instead, and waits
     * until the body has returned.
     */
    BLOCK,

    /** The call is dropped and counted, and its future is cancelled. */
    DISCARD,

    /**
     * The oldest waiting task that was itself sent under a discarding policy is dropped to make room. If there is
     * none, the new call is dropped.
     */
    DISCARD_OLDEST,

    /** The call runs on an overflow thread. Once there are as many of those as the pool's maximum, it is rejected. */
    NEW_THREAD
}
