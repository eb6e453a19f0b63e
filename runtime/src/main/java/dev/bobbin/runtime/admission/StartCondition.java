package dev.bobbin.runtime.admission;

import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.snapshot.WaitReason;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Something that one call must get before it may start. A {@link ConditionalCall} asks its conditions in turn, before
 * each attempt.
 *
 * <p>A call can be ended at any moment, and is released after that. So a condition that acquires under a lock, and
 * first checks there that the call is still undecided, never keeps anything for a call that has gone.
 */
public abstract class StartCondition {
    @Nullable
    StartCondition next;

    protected StartCondition() {}

    /**
     * Returns whether the call may go on. If not, and it {@code waits}, the condition has it {@linkplain
     * ConditionalCall#proceed proceed} later. Must not run users' code, except on the first call.
     */
    protected abstract boolean acquire(boolean waits);

    /** Called on the body's thread, just before an attempt that all conditions have allowed. What it throws fails that. */
    protected void attemptStarting() {}

    /** Called when an attempt has ended, with any stage that it returned; also one that this was not asked about. */
    protected void attemptEnded(@Nullable Throwable failure) {}

    /** Gives back whatever the call holds or waits for. May be called more than once, and before {@link #acquire}. */
    protected abstract void release();

    /** Called once, after the last {@link #release}. */
    protected void callEnded() {}

    /** Adds the tasks that the waiting call is behind. Returns true if it needs them all, false if any one will do. */
    protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
        return true;
    }

    /** Returns what a call that waits here is listed under, or null if none does, or its {@link WaitingRoom} lists it. */
    protected @Nullable WaitReason reason() {
        return null;
    }

    protected @Nullable CallKey key() {
        return null;
    }

    /** Returns the one call that has what this one waits for, if there is such a call. */
    protected @Nullable Task<?> holder() {
        return null;
    }

    /** Returns whether others wait for the call to give this back. */
    protected boolean holdsUpOthers() {
        return false;
    }

    /** Returns whether the waiting call needs nothing but time to pass, so that its pool is not stalled. */
    protected boolean waitsForTime() {
        return false;
    }

    /** Returns the rejection of a call that would have to wait, if this is what has {@linkplain ConditionalCall#forbidWaiting forbidden} that. */
    protected @Nullable RejectedExecutionException rejectWaiting() {
        return null;
    }

    /** Returns whether a task that the calling thread is inside holds this, so that blocking for it would be in vain. */
    protected boolean isHeldByCaller() {
        return false;
    }

    protected static boolean isOnCallersStack(Task<?> task) {
        RunContext caller = RunContext.ofCallingThread();
        return caller != null && caller.running().contains(task);
    }
}
