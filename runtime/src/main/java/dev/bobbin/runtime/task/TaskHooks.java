package dev.bobbin.runtime.task;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.context.CapturedContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What only some tasks have. The others pay one null field for all of it. The hooks do nothing unless overridden, and
 * none but {@link #runBody} may throw.
 */
public class TaskHooks {
    /** The latest stage that the body returned. Published by the move to {@link TaskState#AWAITING_STAGE}. */
    @Nullable
    AsyncResult<?> returned;

    /** The task's entry among its pool's tracked tasks, if it was sent to another executor. */
    TaskList.@Nullable Entry tracked;

    /** Set by {@link Task#evict}. */
    volatile boolean evicted;

    /** Returns the caller's context, until the task has ended. */
    protected @Nullable CapturedContext context() {
        return null;
    }

    /** Runs {@link Task#invoke}, with whatever belongs around it. */
    protected @Nullable Object runBody(Task<?> task) throws Throwable {
        return task.invoke();
    }

    /** Returns whether the body may run more than once, so that it has to keep its arguments. */
    protected boolean mayRunAgain() {
        return false;
    }

    /** Called when the body, and any stage that it returned, has ended. Returns whether it should run again. */
    protected boolean attemptEnded(@Nullable Throwable failure) {
        return false;
    }

    /** Follows an {@link #attemptEnded} that said yes, once the task is {@link TaskState#BLOCKED}. */
    protected void runAgain() {}

    /** Returns the outcome, or null if the task is to be left out of its pool's figures. */
    protected @Nullable Outcome counted(@Nullable Outcome outcome) {
        return outcome;
    }

    /** Called just before the task releases a permit, or would if it held one. */
    protected void releasingPermit() {}

    /** Called when the body and any stage that it returned have ended for good, or will never start. */
    protected void workEnded() {}

    /** Called once, when the outcome is decided. That may be before or after {@link #workEnded}. */
    protected void decided() {}

    /** Adds the failures of earlier attempts to the reason for which the task is about to be ended from outside. */
    public void givingUp(Throwable why) {}

    /** Called before anyone sees a failure of the task. */
    protected void annotate(Throwable failure) {}

    /** Called before the result is set, if that runs callbacks. The scope goes to {@link #afterPublishing}, once the callbacks have run. */
    protected @Nullable Scope beforePublishing() {
        return null;
    }

    protected void afterPublishing(@Nullable Scope scope, @Nullable Throwable failure) {}

    /** Returns whether other calls may have to wait until this one's work has ended. */
    protected boolean blocksOthers() {
        return false;
    }

    /** Returns whether the task is held back by nothing but time: a retry's delay, a rate, or a batch's. */
    protected boolean waitsForTime() {
        return false;
    }

    /** Adds what this {@link TaskState#BLOCKED} task waits for. Returns as {@link BobbinFuture#addSources} does. */
    protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
        return true;
    }
}
