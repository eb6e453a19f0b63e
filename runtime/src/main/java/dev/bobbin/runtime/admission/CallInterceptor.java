package dev.bobbin.runtime.admission;

import org.jspecify.annotations.Nullable;

/** Wraps the attempts of one call. Interceptors nest: each is made with the one inside it. */
public interface CallInterceptor {
    /** Runs one attempt, on the body's thread and in the caller's context. Returns as the body does. */
    @Nullable
    Object attempt() throws Throwable;

    /** Called when an attempt has failed. Returns whether to make another, once the call's conditions allow it. */
    default boolean retriesAfter(Throwable failure) {
        return false;
    }

    /** Called, on any thread, just before the call is ended by its timeout or by shutdown. */
    default void givingUp(Throwable why) {}

    /** Called once, on any thread, when the call's outcome is decided. An attempt may be under way. */
    default void decided() {}
}
