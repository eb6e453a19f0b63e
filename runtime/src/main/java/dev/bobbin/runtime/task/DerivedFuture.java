package dev.bobbin.runtime.task;

import dev.bobbin.runtime.failure.UnreadFailure;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A future that follows from others. Completing or cancelling it does nothing to them. */
class DerivedFuture<T extends @Nullable Object> extends ChainingFuture<T> {
    // Not final, which would cost a fence per stage. The source's list publishes it.
    private @Nullable TaskEnvironment environment;

    DerivedFuture(@Nullable TaskEnvironment environment) {
        this.environment = environment;
    }

    @Override
    final @Nullable TaskEnvironment environment() {
        return environment;
    }

    @Override
    void abandon(ArrayDeque<BobbinFuture<?>> abandoned) {
        cancel(true);
    }

    /** Sets a failure that came from a source, or from this future's own function. Fires no dependents. */
    final void fail(Throwable failure, @Nullable UnreadFailure unread) {
        if (unread != null && hasReader()) {
            unread.markRead();
        }
        carry(unread);
        trySetFailure(failure);
    }

    @Override
    public final boolean complete(T value) {
        return afterSetting(trySetValue(value));
    }

    @Override
    public final boolean completeExceptionally(Throwable failure) {
        return afterSetting(trySetFailure(failure));
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        return (!isDone() && completeExceptionally(new Cancellation("The stage was cancelled."))) || isCancelled();
    }

    @Override
    public final void obtrudeValue(T value) {
        setValue(value);
        afterSetting(true);
    }

    @Override
    public final void obtrudeException(Throwable failure) {
        setFailure(failure);
        afterSetting(true);
    }

    private boolean afterSetting(boolean set) {
        if (set) {
            fireDependents(null);
        }
        return set;
    }
}
