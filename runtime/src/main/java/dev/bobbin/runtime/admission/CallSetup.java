package dev.bobbin.runtime.admission;

import org.jspecify.annotations.Nullable;

/** Gives each call of one method its conditions and interceptors. */
public interface CallSetup {
    /**
     * Called on the caller's thread, after any key has been required. What this throws fails the call, or rejects it.
     *
     * @param subject what the method's limits are kept for
     */
    void prepare(ConditionalCall call, @Nullable Object subject);

    /** Returns whether the calls wait in a {@link WaitingRoom} alone, so that their pool need not list them. */
    default boolean listsWaitingCalls() {
        return false;
    }
}
