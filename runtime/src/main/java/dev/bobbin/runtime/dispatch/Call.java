package dev.bobbin.runtime.dispatch;

import dev.bobbin.runtime.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * One call of an async method. A subclass holds the arguments, so the call is one object: task, queue entry and future.
 * An {@link Endpoint} supplies the subclass for usual parameters, and the processor generates one for any others.
 *
 * @param <T> the result
 */
public abstract class Call<T extends @Nullable Object> extends Task<T> {
    /** Creates a call whose method returns its result. */
    protected Call() {}

    Call(boolean chainsStage) {
        super(chainsStage);
    }

    /** Calls the method. */
    @Override
    protected abstract @Nullable T invoke() throws Throwable;

    /** Lets go of the target and the arguments. Called once, when the method has run or never will. */
    @Override
    protected void forget() {}

    // A subclass would inherit the JDK's member types of these names, which would hide a user's own State or
    // AsynchronousCompletionTask in generated fields. A private member hides them in turn, and is not inherited.

    @SuppressWarnings({"unused", "UnusedNestedClass"})
    private interface State {}

    @SuppressWarnings({"unused", "UnusedNestedClass"})
    private interface AsynchronousCompletionTask {}
}
