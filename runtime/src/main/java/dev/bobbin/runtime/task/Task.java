package dev.bobbin.runtime.task;

import static dev.bobbin.runtime.task.TaskState.ABORTED;
import static dev.bobbin.runtime.task.TaskState.AWAITING_STAGE;
import static dev.bobbin.runtime.task.TaskState.BLOCKED;
import static dev.bobbin.runtime.task.TaskState.DONE;
import static dev.bobbin.runtime.task.TaskState.HANDED_OFF;
import static dev.bobbin.runtime.task.TaskState.INTERRUPTED;
import static dev.bobbin.runtime.task.TaskState.INTERRUPTING;
import static dev.bobbin.runtime.task.TaskState.INTERRUPT_DEFERRED;
import static dev.bobbin.runtime.task.TaskState.QUEUED;
import static dev.bobbin.runtime.task.TaskState.RUNNING;
import static dev.bobbin.runtime.task.TaskState.RUNNING_ON_CALLER;
import static dev.bobbin.runtime.task.TaskState.SCHEDULED;
import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.runtime.context.CapturedContext;
import dev.bobbin.runtime.method.MethodTally;
import dev.bobbin.runtime.thread.Handles;
import dev.bobbin.runtime.thread.SpinWait;
import dev.bobbin.runtime.thread.StackGuard;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A unit of work and its future, in one object. The package's overview has its states, and who may touch each field.
 *
 * <p>The outcome is decided by a compare-and-set on the state, so publishing the result needs no second one. Every
 * public way of completing the future goes through {@link #claim}, and so through the same decision.
 */
public abstract class Task<T extends @Nullable Object> extends ChainingFuture<T> {
    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), Task.class, "state", byte.class);

    /** What {@link #claim} returns when the outcome was already decided. */
    private static final byte LOST = -1;

    private volatile byte state;

    /** Whether nobody has the future, so that a failure must be reported instead. */
    private boolean detached;

    @SuppressWarnings("NullAway.Init") // Set by bind, before anything else is called.
    private MethodConfig method;

    private @Nullable TaskHooks hooks;

    protected Task() {}

    /** The body. Returns the result, or a stage of it if the {@link MethodConfig} says so. */
    public abstract @Nullable Object invoke() throws Throwable;

    /** Lets go of the arguments, when the body has run for the last time or never will. */
    protected void clearArguments() {}

    /** Called when the task is ended while it is {@link TaskState#SCHEDULED}. The timer's owner then counts it. */
    protected void leaveTimer() {}

    /** Returns the name under which this task is reported. */
    public String taskName() {
        return method.name();
    }

    /** Returns the trail of the timer that started this task, if it has one. */
    protected @Nullable TimerTrail timerTrail() {
        return null;
    }

    /** Returns whether a future stands behind this task that its sender expects to be run, not dropped. */
    public boolean isNeverDiscarded() {
        return false;
    }

    // Before the task is shared.

    public final void bind(MethodConfig method, boolean detached) {
        this.method = method;
        this.detached = detached;
    }

    /** Says that Bobbin itself reads the result, so that a failure is never reported as unread. */
    public final void expectReader() {
        countsAsRead = true;
    }

    public final void attach(TaskHooks hooks) {
        this.hooks = hooks;
    }

    /** Sets the first state after {@link TaskState#NEW}. Sharing the task publishes it. */
    public final void initState(byte first) {
        STATE.setOpaque(this, first);
    }

    /** Has the pool wait for a task that is going where it cannot see it. */
    public final TaskList.Entry trackUntilEnded() {
        hooks = hooks != null ? hooks : new TaskHooks();
        TaskList.Entry entry = environment().scheduler().track(this);
        hooks.tracked = entry;
        return entry;
    }

    // Waiting.

    /** Waits for a moment, if that is likely to spare the thread from blocking. */
    public final void awaitBriefly() {
        if (!isDone()) {
            environment().joins().awaitBriefly(this);
        }
    }

    public final MethodConfig method() {
        return method;
    }

    @Override
    public final TaskEnvironment environment() {
        return method.environment();
    }

    public final @Nullable TaskHooks hooks() {
        return hooks;
    }

    public final @Nullable CapturedContext context() {
        return hooks == null ? null : hooks.context();
    }

    public final boolean isDetached() {
        return detached;
    }

    /** Moves a task that has not started to its next state. Returns false if it was ended first. */
    public final boolean tryAdvance(byte from, byte to) {
        return STATE.compareAndSet(this, from, to);
    }

    /** Returns whether the task has started or ended, so that a queue's entry for it is a tombstone. */
    public final boolean hasLeftQueue() {
        return state > QUEUED;
    }

    /** Returns whether the outcome is decided, though it may not be published yet. */
    public final boolean isDecided() {
        return state > AWAITING_STAGE;
    }

    public final boolean isQueued() {
        return state == QUEUED;
    }

    final boolean isScheduled() {
        return state == SCHEDULED;
    }

    public final boolean isBlocked() {
        return state == BLOCKED;
    }

    /** Returns whether a stage that the body returned is incomplete, even if the task has been ended meanwhile. */
    public final boolean awaitsStage() {
        AsyncResult<?> rest = returned();
        return rest != null && rest.isPending();
    }

    /** Adds the stage that the body returned. Returns whether there is one. */
    final boolean addPendingStage(List<BobbinFuture<?>> sources) {
        int before = sources.size();
        AsyncResult<?> rest = returned();
        if (rest != null) {
            rest.addStage(sources);
        }
        return sources.size() > before;
    }

    private @Nullable AsyncResult<?> returned() {
        TaskHooks present = hooks;
        return present == null ? null : present.returned;
    }

    /** Returns whether other calls may have to wait until this one's work has ended. */
    final boolean blocksOthers() {
        TaskHooks present = hooks;
        return present != null && present.blocksOthers();
    }

    public final boolean isHandedOff() {
        return state == HANDED_OFF;
    }

    final boolean isRunning() {
        return state == RUNNING;
    }

    final boolean isInterruptible() {
        return state != RUNNING_ON_CALLER;
    }

    /** Returns whether a task that has ended was told to stop. */
    public final boolean wasToldToStop() {
        byte seen = state;
        return seen > AWAITING_STAGE && seen < ABORTED;
    }

    /** Returns whether a task that has ended was cancelled, or given its result, by someone else. */
    public final boolean wasImposed() {
        return countsAsRead && state != DONE;
    }

    @Override
    final boolean addSources(List<BobbinFuture<?>> sources) {
        byte seen = state;
        TaskHooks present = hooks;
        if (seen == BLOCKED && present != null) {
            int first = sources.size();
            boolean needsAll = present.addBlockers(sources);
            for (int i = first, end = sources.size(); i < end; i++) {
                // A call that was ended from outside keeps its key until the stage that it returned is complete.
                if (sources.get(i) instanceof Task<?> blocker && blocker.isDecided()) {
                    blocker.addPendingStage(sources);
                }
            }
            return needsAll;
        }
        if (seen == AWAITING_STAGE) {
            addPendingStage(sources);
        }
        return super.addSources(sources);
    }

    // Running.

    /** Runs the body, unless the task has left the state {@code from}. Returns whether it did. */
    @SuppressWarnings("unchecked") // The body gives a T, or a stage of one.
    final boolean run(RunContext on, byte from, byte running) {
        on.setCurrent(this);
        if (!STATE.compareAndSet(this, from, running)) {
            on.setCurrent(null);
            return false;
        }
        RUNNER.setOpaque(this, on);
        boolean holdsPermit = from == QUEUED;
        on.enter(holdsPermit && running == RUNNING);
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        Object result = null;
        Throwable failure = null;
        AsyncResult<T> rest = null;
        try {
            result = hooks == null ? invoke() : hooks.runBody(this);
            if (result != null && method.returnsStage()) {
                CompletionStage<?> stage = (CompletionStage<?>) result;
                if (ForeignStage.hasSucceeded(stage)) {
                    result = ForeignStage.valueOf(stage);
                } else {
                    hooks = hooks != null ? hooks : new TaskHooks();
                    rest = new AsyncResult<>(this, stage);
                }
            }
        } catch (Throwable e) {
            failure = e;
        }
        RunContext.restoreLoader(thread, loader);
        on.leave(holdsPermit && running == RUNNING);
        if (rest != null) {
            suspendForStage(rest, running, holdsPermit, on);
        } else if (hooks == null || !triesAgain(running, holdsPermit, failure)) {
            if (finish(running, holdsPermit, on, failure)) {
                runner = null;
                publish((T) result, failure, on);
            } else if (!exitAfterClaim(running, holdsPermit, on) && failure != null) {
                // The future is taken, and nothing but the body itself caused this.
                environment().failures().report(taskName(), failure, context());
            }
        }
        return true;
    }

    private void suspendForStage(AsyncResult<T> rest, byte running, boolean holdsPermit, RunContext on) {
        TaskHooks present = requireNonNull(hooks);
        present.returned = rest;
        if (!present.mayRunAgain()) {
            clearArguments();
        }
        boolean waits = STATE.compareAndSet(this, running, AWAITING_STAGE);
        if (waits) {
            runner = null;
            settleAccounts(running, holdsPermit, on, null);
        } else {
            exitAfterClaim(running, holdsPermit, on);
        }
        rest.await(waits);
        // Re-check: an eviction that came first found the body still on its thread.
        if (present.evicted) {
            AsyncResult.giveUp(dropStage());
        }
        // Re-check: a stop that came first did not find the task tracked.
        if (running == RUNNING && on.isStopping()) {
            tryCancel(true);
        }
    }

    /** Ends an attempt with the result of its stage. Returns whether that is the task's, for the caller to publish. */
    final boolean endStage(@Nullable Throwable failure) {
        if (triesAgain(AWAITING_STAGE, false, failure)) {
            return false;
        }
        boolean decides = finish(AWAITING_STAGE, false, null, failure);
        if (!decides && failure != null && !wasToldToStop() && !(failure instanceof CancellationException)) {
            environment().failures().report(taskName(), failure, context());
        }
        return decides;
    }

    /** Ends an attempt. Returns whether the task now waits for another, for which it keeps or takes a permit. */
    private boolean triesAgain(byte from, boolean holdsPermit, @Nullable Throwable failure) {
        TaskHooks present = requireNonNull(hooks);
        if (!present.attemptEnded(failure)) {
            return false;
        }
        if (!holdsPermit) {
            environment().scheduler().reacquirePermit();
        }
        boolean again = STATE.compareAndSet(this, from, BLOCKED);
        if (again) {
            runner = null;
            present.runAgain();
        } else if (!holdsPermit) {
            environment().scheduler().releasePermit();
        }
        return again;
    }

    /** Decides the outcome by the task's own work. Returns false if it was ended from outside first. */
    private boolean finish(byte from, boolean holdsPermit, @Nullable RunContext on, @Nullable Throwable failure) {
        clearArguments();
        TaskHooks present = hooks;
        if (present != null) {
            present.workEnded();
        }
        if (!STATE.compareAndSet(this, from, DONE)) {
            return false;
        }
        if (present != null) {
            present.decided();
        }
        settleAccounts(from, holdsPermit, on, failure == null ? Outcome.SUCCEEDED : Outcome.FAILED);
        return true;
    }

    /** Leaves a body whose task was ended from outside meanwhile. Returns whether it was interrupted for that. */
    private boolean exitAfterClaim(byte running, boolean holdsPermit, RunContext on) {
        boolean interrupted = awaitInterrupter() != ABORTED && running == RUNNING;
        if (interrupted) {
            Thread.interrupted();
        }
        runner = null;
        settleAccounts(running, holdsPermit, on, null);
        return interrupted;
    }

    /** Counts the outcome, if this thread has decided it, and releases the permit. */
    private void settleAccounts(byte from, boolean holdsPermit, @Nullable RunContext on, @Nullable Outcome outcome) {
        if (hooks != null) {
            hooks.releasingPermit();
            outcome = hooks.counted(outcome);
        }
        if (holdsPermit && from == RUNNING && on != null) {
            tally(outcome, on.workerNumber);
            on.releasePermit(outcome);
            return;
        }
        tally(outcome, MethodTally.NO_WORKER);
        TaskScheduler scheduler = environment().scheduler();
        scheduler.count(outcome);
        if (holdsPermit) {
            scheduler.releasePermit();
        }
    }

    private void tally(@Nullable Outcome outcome, int worker) {
        if (outcome != null) {
            method.tally().count(outcome == Outcome.FAILED || outcome == Outcome.TIMED_OUT, worker);
        }
    }

    // Ending from outside.

    /** Ends the task, if it has not started, with a failure that somebody has to read. Returns whether it did. */
    public final boolean failIfNotStarted(Outcome outcome, Throwable failure) {
        return end(claim(outcome, false, QUEUED), null, failure);
    }

    /** As {@link #failIfNotStarted}, for a failure that has been reported already. */
    public final boolean failQuietlyIfNotStarted(Outcome outcome, Throwable failure) {
        return impose(failure, outcome, false, QUEUED);
    }

    /** Ends the task, if it has not started, with a value that was computed for it. Returns whether it did. */
    public final boolean succeedIfNotStarted(@Nullable T value) {
        return end(claim(Outcome.SUCCEEDED, false, QUEUED), value, null);
    }

    /** Cancels the task if it has not started, counting it under {@code outcome}. Returns whether it did. */
    public final boolean cancelIfNotStarted(Outcome outcome, String why) {
        return !hasLeftQueue() && impose(new Cancellation(why), outcome, false, QUEUED);
    }

    /** Fails the task in any state, and stops its body or the stage that it returned. */
    public final boolean timeOut(Outcome outcome, TimeoutException failure) {
        return end(claim(outcome, true, AWAITING_STAGE), null, failure);
    }

    /** As {@link #cancel}, but returns whether this very call ended the task. */
    public final boolean tryCancel(boolean interrupt) {
        return !isDecided() && impose(cancellation(), Outcome.CANCELLED, interrupt, AWAITING_STAGE);
    }

    /**
     * Cancels the task, and has it stop waiting for its stage even if that goes on or the task had ended before. So its
     * key is free before any callback runs. Returns whether that changed anything.
     */
    public final boolean evict() {
        Cancellation why = cancellation();
        if (hooks != null) {
            hooks.evicted = true;
        }
        byte was = claim(Outcome.CANCELLED, true, AWAITING_STAGE);
        if (was != LOST) {
            countsAsRead = true;
        }
        BobbinFuture<?> dropped = dropStage();
        boolean ended = end(was, null, why);
        AsyncResult.giveUp(dropped);
        return ended || dropped != null;
    }

    /** Returns the stage that an ended task was still waiting for, if its body has left its thread. */
    private @Nullable BobbinFuture<?> dropStage() {
        AsyncResult<?> rest = returned();
        return rest != null && isDecided() && RUNNER.getAcquire(this) == null ? rest.drop(cancellation()) : null;
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        checkStack();
        if (tryCancel(mayInterruptIfRunning)) {
            return true;
        }
        awaitResult();
        return isCancelled();
    }

    @Override
    public final boolean completeExceptionally(Throwable failure) {
        requireNonNull(failure);
        checkStack();
        boolean won = impose(failure, Outcome.CANCELLED, false, AWAITING_STAGE);
        awaitResult();
        return won;
    }

    @Override
    public final boolean complete(T value) {
        checkStack();
        boolean won = end(claim(Outcome.CANCELLED, false, AWAITING_STAGE), value, null);
        awaitResult();
        return won;
    }

    @Override
    public final void obtrudeValue(T value) {
        if (!complete(value)) {
            setValue(value);
        }
    }

    @Override
    public final void obtrudeException(Throwable failure) {
        if (!completeExceptionally(failure)) {
            setFailure(failure);
        }
    }

    @Override
    final void abandon(ArrayDeque<BobbinFuture<?>> abandoned) {
        Cancellation why = cancellation();
        byte was = claim(Outcome.CANCELLED, true, AWAITING_STAGE);
        if (was == LOST) {
            awaitResult();
            return;
        }
        countsAsRead = true;
        BobbinFuture<?> returned = publishClaimed(was, null, why);
        if (returned != null) {
            abandoned.add(returned);
        }
    }

    private static Cancellation cancellation() {
        return new Cancellation("The task was cancelled.");
    }

    private void checkStack() {
        if (!isDecided()) {
            StackGuard.checkShallow();
        }
    }

    /** Ends the task with a failure that its sender knows of. The failure is made first, in case memory is short. */
    private boolean impose(Throwable failure, Outcome outcome, boolean interrupt, byte latest) {
        byte was = claim(outcome, interrupt, latest);
        if (was != LOST) {
            countsAsRead = true;
        }
        return end(was, null, failure);
    }

    /**
     * Takes the outcome from outside, if the task is no further than {@code latest}. Returns the state that it was in,
     * or {@link #LOST}. The winner must publish a result.
     */
    private byte claim(Outcome outcome, boolean interrupt, byte latest) {
        byte was;
        byte next;
        do {
            was = state;
            if (was > latest) {
                return LOST;
            }
            next = !interrupt || was <= QUEUED ? ABORTED : was == RUNNING ? INTERRUPTING : INTERRUPTED;
        } while (!STATE.compareAndSet(this, was, next));
        Outcome counted = hooks == null ? outcome : hooks.counted(outcome);
        if (next == INTERRUPTING) {
            interruptBody(counted);
        } else if (was > QUEUED) {
            environment().scheduler().count(counted);
        } else {
            withdraw(was, counted);
        }
        if (hooks != null) {
            hooks.decided();
        }
        tally(counted, MethodTally.NO_WORKER);
        return was;
    }

    private void withdraw(byte was, @Nullable Outcome outcome) {
        TaskHooks present = hooks;
        clearArguments();
        if (present != null) {
            present.releasingPermit();
        }
        if (was == SCHEDULED) {
            leaveTimer();
        } else {
            environment().scheduler().withdrawn(was, outcome);
        }
        if (present != null) {
            present.workEnded();
        }
    }

    private boolean end(byte was, @Nullable T value, @Nullable Throwable failure) {
        if (was != LOST) {
            AsyncResult.giveUp(publishClaimed(was, value, failure));
        }
        return was != LOST;
    }

    /** Returns the stage that the body returned, if that is now to be given up. */
    private @Nullable BobbinFuture<?> publishClaimed(byte was, @Nullable T value, @Nullable Throwable failure) {
        publish(value, failure, null);
        if (was <= QUEUED) {
            environment().scheduler().finished(null);
        }
        return was == AWAITING_STAGE
                ? requireNonNull(requireNonNull(hooks).returned).taskEndedFirst()
                : null;
    }

    // Interrupts.

    private void interruptBody(@Nullable Outcome outcome) {
        byte next = INTERRUPTED;
        try {
            environment().scheduler().count(outcome);
            RunContext on;
            for (int round = 0; (on = (RunContext) RUNNER.getAcquire(this)) == null; round++) {
                SpinWait.awaitPeer(round);
            }
            next = on.interruptIfCurrent(this) ? INTERRUPTED : INTERRUPT_DEFERRED;
        } finally {
            state = next;
        }
    }

    /** Called by the body's thread. Returns whether it now has to interrupt itself. */
    final boolean takeDeferredInterrupt() {
        return awaitInterrupter() == INTERRUPT_DEFERRED && STATE.compareAndSet(this, INTERRUPT_DEFERRED, INTERRUPTED);
    }

    private byte awaitInterrupter() {
        byte seen;
        for (int round = 0; (seen = state) == INTERRUPTING; round++) {
            SpinWait.awaitPeer(round);
        }
        return seen;
    }

    // Publishing.

    /** {@code Future} promises that it is done once {@code cancel} has returned, even if that lost the race. */
    private void awaitResult() {
        for (int round = 0; !detached && !isDone(); round++) {
            // The winner may have run out of memory, and this thread may be the one that could free some.
            environment().recovery().retryAll();
            SpinWait.awaitPeer(round);
        }
    }

    final void publish(@Nullable T value, @Nullable Throwable failure, @Nullable RunContext on) {
        TaskHooks present = hooks;
        Scope scope = present != null && mayRunCallbacks() ? present.beforePublishing() : null;
        Dependent dependents = setResult(value, failure);
        if (dependents != null) {
            Dependents.fire(this, dependents, on);
        }
        if (present != null) {
            afterPublishing(present, scope, failure);
        }
    }

    final void afterPublishing(TaskHooks present, @Nullable Scope scope, @Nullable Throwable failure) {
        present.afterPublishing(scope, failure);
        if (present.tracked != null) {
            environment().scheduler().finished(present.tracked);
        }
    }

    boolean mayRunCallbacks() {
        return hasAnyDependent();
    }

    /** Returns the dependents, for the caller to fire. */
    final @Nullable Dependent setResult(@Nullable T value, @Nullable Throwable failure) {
        if (failure == null) {
            return deliverValue(value);
        }
        try {
            return deliverFailure(failure);
        } catch (VirtualMachineError e) {
            environment().recovery().defer(this, failure);
            return null;
        }
    }

    @Override
    public final void retry(Object what) {
        if (!(what instanceof Throwable failure)) {
            super.retry(what);
            return;
        }
        Dependent dependents = deliverFailure(failure);
        if (dependents != null) {
            Dependents.fire(this, dependents, null);
        }
    }

    @Nullable
    Dependent deliverValue(@Nullable T value) {
        if (detached) {
            return null;
        }
        setValue(value);
        return takeDependents();
    }

    @Nullable
    Dependent deliverFailure(Throwable failure) {
        if (hooks != null && !wasImposed()) {
            hooks.annotate(failure);
        }
        if (detached) {
            if (!countsAsRead) {
                environment().failures().report(taskName(), failure, context());
            }
            return null;
        }
        if (!hasReader() && unread() == null) {
            carry(environment().failures().watch(taskName(), failure, context()));
        } else if (!countsAsRead) {
            environment().failures().noteIfWatched(taskName(), failure);
        }
        // Bare, a CancellationException from the body would make the future claim that it was cancelled.
        setFailure(
                failure instanceof CancellationException && state == DONE ? new CompletionException(failure) : failure);
        return takeDependents();
    }
}
