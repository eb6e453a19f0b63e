package dev.bobbin.runtime.admission;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.core.Enqueuer;
import dev.bobbin.runtime.core.PoolEvents;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TaskState;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The context of a call that has {@link StartCondition}s, a {@link CallInterceptor} or a {@link CallObserver}. */
public final class ConditionalCall extends CallContext implements Recovery.Step {
    private static final VarHandle ENDINGS =
            Handles.field(MethodHandles.lookup(), ConditionalCall.class, "endings", int.class);
    private static final int WORK_ENDED = 1;
    private static final int PUBLISHED = 2;

    // Not final, which would cost a fence per call. The queue, or a condition's lock, publishes them.
    private Enqueuer enqueuer;
    private @Nullable StartCondition conditions;

    /** The condition that is being asked or waited for. Written by the one thread that has the call at the time. */
    private @Nullable StartCondition current;

    private @Nullable CallInterceptor interceptor;
    private @Nullable CallObserver observer;

    /** The pool's list of the calls that have had to wait, and of those that hold on after they were ended. */
    private TaskList waitingCalls;

    /** Whether the call's only condition keeps a list of its own of those that wait. */
    private boolean listedElsewhere;

    /** By the {@link CoarseClock}. */
    private int madeAt;

    private TaskList.@Nullable Entry listed;

    /** Why the coming attempt fails without running. */
    private @Nullable Throwable verdict;

    private @Nullable Throwable outcome;
    private boolean urgent;
    private boolean started;
    private boolean mustNotWait;
    private boolean uncounted;

    /** Whether the coming attempt has gone past some of the conditions. */
    private boolean skipped;

    /** Whether another task is doing this call's work. */
    private boolean carried;

    /** Published by the move that ends the task. */
    private boolean timedOut;

    @SuppressWarnings("UnusedVariable") // Read through ENDINGS.
    private volatile int endings;

    ConditionalCall(
            Task<?> task,
            PoolEvents events,
            Enqueuer enqueuer,
            TaskList waitingCalls,
            boolean listedElsewhere,
            int madeAt) {
        super(task, events, task.method().tally().sample());
        this.listedElsewhere = listedElsewhere;
        this.madeAt = madeAt;
        this.enqueuer = enqueuer;
        this.waitingCalls = waitingCalls;
    }

    // Before the task is shared.

    /** Adds a condition, which is asked after those added before. */
    public void require(StartCondition condition) {
        if (conditions == null) {
            conditions = condition;
            return;
        }
        StartCondition last = conditions;
        while (last.next != null) {
            last = last.next;
        }
        last.next = condition;
    }

    public void intercept(CallInterceptor outermost) {
        interceptor = outermost;
    }

    public void observe(CallObserver follower) {
        observer = follower;
    }

    /** Has the call take the next free worker, ahead of the queue. */
    public void makeUrgent() {
        urgent = true;
    }

    /** Has the call rejected, by {@link StartCondition#rejectWaiting}, unless it meets all its conditions at once. */
    public void forbidWaiting() {
        mustNotWait = true;
    }

    void leaveUncounted() {
        uncounted = true;
    }

    // For conditions.

    /** Sends a task that was given its permit unasked through its conditions. As {@link #proceed} otherwise. */
    public void start() {
        countPermit();
        advance(conditions, true);
    }

    /**
     * Goes on past the condition that the call was waiting for. Runs no user code, never throws, and must be called under
     * no lock. Unless the caller is a call that is ending, {@link #afterHandOver} has to follow.
     */
    public void proceed() {
        StartCondition passed = current;
        if (passed != null) {
            advance(passed.next, false);
        }
    }

    /** Called by a condition as it lets the call go on: those after it are not asked for this attempt. */
    public void skipOtherConditions() {
        skipped = true;
        current = null;
    }

    /** As {@link #skipOtherConditions}, and the attempt fails with this instead of running. */
    public void failAttempt(Throwable why) {
        verdict = why;
        current = null;
    }

    /** Says that another task has begun this call's work, and will end it. The call then counts as started. */
    public void markCarried() {
        carried = true;
    }

    @Override
    public boolean hasStarted() {
        return started || carried;
    }

    /** Fails the call for running out of time, and stops its attempt. */
    public void timeOut(Outcome counted, TimeoutException expiry) {
        if (!task().isDecided()) {
            givingUp(expiry);
            timedOut = true;
            task().timeOut(counted, expiry);
        }
    }

    @Override
    public void givingUp(Throwable why) {
        CallInterceptor present = interceptor;
        if (present != null) {
            present.givingUp(why);
        }
    }

    /** Returns whether the call has been ended for running out of time, rather than cancelled or not at all. */
    public boolean hasTimedOut() {
        return task().isDecided() && timedOut;
    }

    /** Has tasks that this call's end has let go ahead start, where that does not happen by itself. */
    public void afterHandOver() {
        enqueuer.afterHandOver();
    }

    // On the way to the queue.

    @Override
    public byte firstState() {
        return TaskState.BLOCKED;
    }

    @Override
    boolean accepted() {
        super.accepted();
        if (!mustNotWait) {
            return acquireFrom(conditions, true);
        }
        StartCondition first = conditions;
        if (tryAcquireAll()) {
            return task().tryAdvance(TaskState.BLOCKED, TaskState.QUEUED);
        }
        for (StartCondition condition = first; condition != null; condition = condition.next) {
            RejectedExecutionException rejection = condition.rejectWaiting();
            if (rejection != null) {
                throw rejection;
            }
        }
        // Its timeout has ended it.
        return false;
    }

    boolean isUrgent() {
        return urgent;
    }

    /** Returns why the first attempt is bound to fail, if that is the end of the call. */
    @Nullable
    Throwable finalVerdict() {
        return interceptor == null ? verdict : null;
    }

    /** Takes all the conditions without waiting, for a call that is to run outside the queue; or else none. */
    boolean tryAcquireAll() {
        for (StartCondition condition = conditions; condition != null; condition = after(condition)) {
            current = condition;
            if (!condition.acquire(false)) {
                releaseAll();
                afterHandOver();
                return false;
            }
        }
        return true;
    }

    boolean isHeldByCaller() {
        for (StartCondition condition = conditions; condition != null; condition = condition.next) {
            if (condition.isHeldByCaller()) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected boolean waitsForTime() {
        StartCondition awaited = awaited();
        return awaited != null && awaited.waitsForTime();
    }

    public int madeAt() {
        return madeAt;
    }

    @Nullable
    StartCondition conditions() {
        return conditions;
    }

    @Nullable
    StartCondition awaited() {
        return task().isBlocked() ? current : null;
    }

    @Nullable
    CallObserver observer() {
        return observer;
    }

    // Through the conditions.

    /** As {@link #acquireFrom}, for a call whose sender is long gone. */
    private void advance(@Nullable StartCondition first, boolean newlyBlocked) {
        if (tryAcquireFrom(first, newlyBlocked)) {
            enqueuer.enqueueSuccessor(task(), urgent);
        }
    }

    private boolean tryAcquireFrom(@Nullable StartCondition first, boolean newlyBlocked) {
        try {
            return acquireFrom(first, newlyBlocked);
        } catch (VirtualMachineError e) {
            // A condition that throws has kept nothing, so it can be asked again.
            task().environment().recovery().defer(this, this);
            return false;
        }
    }

    @Override
    public void retry(Object what) {
        if (what != this) {
            blocked(true);
        } else if (acquireFrom(current, true)) {
            enqueuer.enqueue(task(), urgent);
        }
    }

    /** Returns true once the task is {@link TaskState#QUEUED}, for the caller to queue. */
    private boolean acquireFrom(@Nullable StartCondition first, boolean newlyBlocked) {
        for (StartCondition condition = first; condition != null; condition = after(condition)) {
            current = condition;
            if (!condition.acquire(true)) {
                try {
                    blocked(newlyBlocked);
                } catch (VirtualMachineError e) {
                    task().environment().recovery().defer(this, task());
                }
                return false;
            }
        }
        return task().tryAdvance(TaskState.BLOCKED, TaskState.QUEUED);
    }

    private @Nullable StartCondition after(StartCondition passed) {
        return current == null ? null : passed.next;
    }

    /** Another thread may have the call by now. */
    private void blocked(boolean newly) {
        if (!listedElsewhere && listed == null) {
            list();
        }
        // Re-check: a stop that came first did not find the call. It does find one that was waiting already, and ending
        // that here would nest as deep as its key has calls.
        if (newly && enqueuer.isStopped()) {
            task().cancelIfNotStarted(Outcome.CANCELLED, "The pool was stopped before the task could start.");
        }
        task().sourcesChanged();
    }

    private synchronized void list() {
        if (listed == null && (endings & WORK_ENDED) == 0) {
            listed = waitingCalls.add(task(), madeAt);
        }
    }

    private void releaseAll() {
        for (StartCondition condition = conditions; condition != null; condition = condition.next) {
            condition.release();
        }
    }

    // The task's hooks.

    @Override
    protected @Nullable Object runBody(Task<?> task) throws Throwable {
        if (!started && observer != null) {
            observer.started();
            if (task.isDecided()) {
                return null;
            }
        }
        started = true;
        Throwable why = verdict;
        if (why != null) {
            verdict = null;
            throw why;
        }
        for (StartCondition condition = skipped ? null : conditions; condition != null; condition = condition.next) {
            condition.attemptStarting();
        }
        skipped = false;
        return super.runBody(task);
    }

    @Override
    @Nullable
    Object invoke() throws Throwable {
        return interceptor == null ? super.invoke() : interceptor.attempt();
    }

    @Override
    protected boolean mayRunAgain() {
        return interceptor != null;
    }

    @Override
    protected boolean attemptEnded(@Nullable Throwable failure) {
        try {
            for (StartCondition condition = conditions; condition != null; condition = condition.next) {
                condition.attemptEnded(failure);
            }
            return failure != null
                    && interceptor != null
                    && !task().isDecided()
                    && !enqueuer.isStopped()
                    && interceptor.retriesAfter(failure);
        } catch (VirtualMachineError e) {
            // The call ends with this attempt's result, and that releases whatever it holds.
            return false;
        }
    }

    @Override
    protected void runAgain() {
        restartClock();
        start();
        afterHandOver();
    }

    @Override
    protected @Nullable Outcome counted(@Nullable Outcome own) {
        return uncounted ? null : own;
    }

    @Override
    protected void decided() {
        super.decided();
        CallInterceptor present = interceptor;
        if (present != null) {
            present.decided();
        }
    }

    @Override
    protected void workEnded() {
        super.workEnded();
        releaseAll();
        // Read first: once both endings are noted, another thread may let go of them.
        StartCondition first = conditions;
        CallObserver follower = observer;
        int before = (int) ENDINGS.getAndBitwiseOr(this, WORK_ENDED);
        if ((before & WORK_ENDED) != 0) {
            return;
        }
        for (StartCondition condition = first; condition != null; condition = condition.next) {
            condition.callEnded();
        }
        if (!listedElsewhere || before == PUBLISHED) {
            unlist();
        }
        if (follower != null) {
            follower.workEnded();
        }
        if (before == PUBLISHED) {
            ended();
        }
    }

    private synchronized void unlist() {
        if (listed != null) {
            waitingCalls.remove(listed);
        }
    }

    @Override
    protected void afterPublishing(@Nullable Scope scope, @Nullable Throwable failure) {
        if (observer != null) {
            observer.published(failure);
        }
        super.afterPublishing(scope, failure);
        outcome = failure;
        if (endings == WORK_ENDED || (int) ENDINGS.getAndBitwiseOr(this, PUBLISHED) == WORK_ENDED) {
            ended();
        } else {
            listAfterEnd();
        }
    }

    /** The call keeps its key and its slot until its work ends. Nothing else could show that, if it never does. */
    private void listAfterEnd() {
        try {
            list();
        } catch (VirtualMachineError e) {
            // It is only missing from snapshots.
        }
    }

    /** From here on the task keeps nothing but its result. */
    private void ended() {
        CallObserver follower = observer;
        conditions = null;
        current = null;
        interceptor = null;
        observer = null;
        if (follower != null) {
            follower.ended(outcome);
        }
        if (!carried) {
            afterHandOver();
        }
    }

    @Override
    protected boolean blocksOthers() {
        return true;
    }

    @Override
    protected boolean addBlockers(List<BobbinFuture<?>> blockers) {
        StartCondition awaited = current;
        return awaited == null || awaited.addBlockers(blockers);
    }
}
