package dev.bobbin.runtime.admission;

import org.jspecify.annotations.Nullable;

/** Follows one call on behalf of whoever made it. No method may throw. */
public interface CallObserver {
    /** Called just before the first attempt, which does not begin if the call has been ended by then. */
    default void started() {}

    /** Called once, when the last attempt has ended or none will start. */
    default void workEnded() {}

    /** Called once the result has been set, on a thread that may run callbacks. */
    default void published(@Nullable Throwable failure) {}

    /** Returns whether calls are waiting for this one, their batch, to end. */
    default boolean holdsUpOthers() {
        return false;
    }

    /** Called once the result has been published and the work has ended, whichever comes later. */
    void ended(@Nullable Throwable failure);
}
