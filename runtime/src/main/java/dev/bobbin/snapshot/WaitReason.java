package dev.bobbin.snapshot;

/** What an accepted call that is not running waits for. */
public enum WaitReason {
    /** A free worker, or the end of a pause. */
    WORKER,
    /** An earlier call with the same {@code @OrderedBy} key. */
    KEY,
    /** Its {@code @Limit}: a rate, or calls that are under way. */
    LIMIT,
    /** The end of the delay before its next attempt. */
    RETRY,
    /** Its batch to start or end. */
    BATCH,
    /** The stage that its body returned. */
    STAGE
}
