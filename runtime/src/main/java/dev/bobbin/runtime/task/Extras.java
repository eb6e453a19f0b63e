package dev.bobbin.runtime.task;

import org.jspecify.annotations.Nullable;

/** What only some tasks have. The others pay one null field for all of it. The hooks do nothing unless overridden. */
public class Extras {
    /** The stage that the body returned. Published by the move to {@link Phase#AWAITING_STAGE}. */
    @Nullable
    ReturnedStage<?> stage;

    /** As {@link Task#warm}. Called from any thread, at any time, so it may see fields that are not yet set. */
    protected void warm() {}

    /** Called before the body, on its thread. If this throws, the task fails and its body does not run. */
    protected void beforeBody() throws Throwable {}

    /** Called after {@link #beforeBody} and the body, whether or not they threw. Must not throw. */
    protected void afterBody(@Nullable Throwable failure) {}

    /** Called once, when the body and any stage that it returned have finished, or will never start. */
    protected void workEnded() {}

    /** Called once, when the outcome is decided. That may be before or after {@link #workEnded}. */
    protected void decided() {}

    /** Called before anyone sees {@code failure}. */
    protected void annotate(Throwable failure) {}

    /** Returns the call that must finish before this {@link Phase#KEYED} one can start, if there still is one. */
    protected @Nullable Task<?> blocker() {
        return null;
    }

    /** Returns whether the calling thread is inside this task's body. */
    protected boolean runsOnCallingThread() {
        return false;
    }
}
