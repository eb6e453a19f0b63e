package dev.bobbin.runtime.task;

import static dev.bobbin.runtime.task.Phase.AWAITING_STAGE;
import static dev.bobbin.runtime.task.Phase.DONE;
import static dev.bobbin.runtime.task.Phase.INTERRUPTED;
import static dev.bobbin.runtime.task.Phase.INTERRUPTING;
import static dev.bobbin.runtime.task.Phase.INTERRUPT_OWED;
import static dev.bobbin.runtime.task.Phase.KEYED;
import static dev.bobbin.runtime.task.Phase.NEW;
import static dev.bobbin.runtime.task.Phase.RUNNING;
import static dev.bobbin.runtime.task.Phase.RUNNING_BORROWED;
import static dev.bobbin.runtime.task.Phase.WAITING;
import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.thread.Backoff;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A unit of work and its future, in one object.
 *
 * <p>Every race is decided by a compare-and-set on the {@link Phase}. The thread that moves a task out of the waiting
 * phases owns its arguments and its place. The thread that moves it past {@link Phase#AWAITING_STAGE} owns its outcome:
 * it counts that, and then publishes the result, which needs no second compare-and-set. Every public way of completing
 * the future goes through {@link #claim}, and so through the same decision.
 */
public abstract class Task<T extends @Nullable Object> extends Promise<T> {
    private static final VarHandle PHASE = Handles.field(MethodHandles.lookup(), Task.class, "phase", byte.class);
    private static final VarHandle RUNNER = Handles.field(MethodHandles.lookup(), Task.class, "runner", Runner.class);
    private static final VarHandle LINEAGE =
            Handles.field(MethodHandles.lookup(), Task.class, "lineage", Lineage.class);

    /** What {@link #claim} returns when the outcome was already decided. */
    private static final byte LOST = -1;

    private volatile byte phase;

    /** Whether nobody has the future, so that a failure must be reported instead. */
    private boolean detached;

    private boolean chainsStage;

    @SuppressWarnings("UnusedVariable") // Only the writing matters.
    private boolean warmed;

    @SuppressWarnings("NullAway.Init") // Set by bind, before anything else is called.
    private Site site;

    private @Nullable Extras extras;

    /** Set just after the move to {@link Phase#RUNNING}, and cleared once no interrupt can be on its way. */
    @SuppressWarnings("UnusedVariable") // Read through RUNNER.
    private @Nullable Runner runner;

    private volatile @Nullable Lineage lineage;

    protected Task() {}

    /** Creates a task whose body, if {@code chainsStage}, returns a stage in place of its result. */
    protected Task(boolean chainsStage) {
        this.chainsStage = chainsStage;
    }

    /** The body. */
    protected abstract @Nullable T invoke() throws Throwable;

    /** Lets go of the arguments. Called once, when the body has run or never will. */
    protected void forget() {}

    /** Returns the name under which this task is reported. */
    public String taskName() {
        return site.name();
    }

    // Before the task is shared.

    public final void bind(Site site, boolean detached) {
        this.site = site;
        this.detached = detached;
    }

    public final void attach(Extras extras) {
        this.extras = extras;
    }

    /** Sets the first phase after {@link Phase#NEW}. Sharing the task publishes it. */
    public final void admit(byte first) {
        PHASE.setOpaque(this, first);
    }

    // Waiting.

    public final Site site() {
        return site;
    }

    public final @Nullable Extras extras() {
        return extras;
    }

    public final boolean isDetached() {
        return detached;
    }

    /** Moves the task from an earlier phase to {@link Phase#WAITING}. Returns false if it was ended first. */
    public final boolean release(byte from) {
        return PHASE.compareAndSet(this, from, WAITING);
    }

    /** Returns whether the task has started or ended, so that a queue's entry for it is only a shell. */
    public final boolean hasLeftQueue() {
        return phase > WAITING;
    }

    /** Returns whether the outcome is decided, though it may not be published yet. */
    public final boolean isDecided() {
        return phase > AWAITING_STAGE;
    }

    /** Brings the task into this processor's cache, ready for writing, by a write that means nothing. */
    public final void warm() {
        warmed = true;
        Extras hooks = extras;
        if (hooks != null) {
            hooks.warm();
        }
    }

    /** Returns whether the task waits for a thread other than the pool's workers. */
    public final boolean waitsElsewhere() {
        return phase == NEW;
    }

    final boolean isQueued() {
        return phase == WAITING;
    }

    final @Nullable Task<?> blocker() {
        return phase == KEYED && extras != null ? extras.blocker() : null;
    }

    final boolean runsOnCallingThread() {
        return extras != null && extras.runsOnCallingThread();
    }

    final boolean chainsStage() {
        return chainsStage;
    }

    final boolean mayYetReturnStage() {
        return chainsStage && phase < AWAITING_STAGE;
    }

    // Running.

    /** Runs the body, unless the task has left the phase {@code from}. Returns whether it did. */
    final boolean run(@Nullable Runner on, byte from, byte running) {
        if (on != null) {
            on.aimAt(this);
        }
        if (!PHASE.compareAndSet(this, from, running)) {
            if (on != null) {
                on.aimAt(null);
            }
            return false;
        }
        boolean placed = from == WAITING;
        if (!placed) {
            site.owner().startedUnplaced();
        } else if (on == null) {
            site.owner().startedAway(this);
        }
        if (on != null) {
            on.enter(placed);
            RUNNER.setOpaque(this, on);
        }
        Extras hooks = extras;
        T value = null;
        Throwable failure = null;
        try {
            if (hooks != null) {
                hooks.beforeBody();
            }
            value = invoke();
        } catch (Throwable e) {
            failure = e;
        }
        if (hooks != null) {
            hooks.afterBody(failure);
        }
        forget();
        if (on != null) {
            on.leave(placed);
        }
        if (chainsStage && value != null) {
            if (!ReturnedStage.hasSucceeded(value)) {
                new ReturnedStage<>(this, (CompletionStage<?>) value).await(running, placed, on);
                return true;
            }
            value = ReturnedStage.resultOf(value);
        }
        if (finish(running, placed, on, value, failure)) {
            runner = null;
        } else {
            boolean stopWanted = leaveLate(running, placed, on);
            if (failure != null && (!stopWanted || running == RUNNING_BORROWED)) {
                // The future is taken, and nothing but the body itself caused this.
                site.owner().report(taskName(), failure, hooks);
            }
        }
        return true;
    }

    /** Ends the task with the result of its own work. Returns false if it was ended from outside first. */
    final boolean finish(
            byte from, boolean placed, @Nullable Runner on, @Nullable T value, @Nullable Throwable failure) {
        Extras hooks = extras;
        if (hooks != null) {
            hooks.workEnded();
        }
        if (!PHASE.compareAndSet(this, from, DONE)) {
            return false;
        }
        if (hooks != null) {
            hooks.decided();
        }
        if (placed && on != null) {
            on.countEnd(failure == null);
        } else {
            site.owner().ended(failure == null ? Outcome.SUCCEEDED : Outcome.FAILED, placed);
        }
        if (failure == null) {
            publishValue(value);
        } else {
            publishFailure(failure);
        }
        return true;
    }

    /** Leaves a body whose task was ended from outside meanwhile. Returns whether it was told to stop. */
    final boolean leaveLate(byte running, boolean placed, @Nullable Runner on) {
        boolean stopWanted = awaitInterrupter() != DONE;
        if (stopWanted && running == RUNNING) {
            Thread.interrupted();
        }
        leaveUndecided(placed, on);
        return stopWanted;
    }

    /** Leaves a body that has returned a stage. Returns false if the task was ended from outside first. */
    final boolean leaveForStage(ReturnedStage<T> stage, byte running, boolean placed, @Nullable Runner on) {
        if (extras == null) {
            extras = new Extras();
        }
        extras.stage = stage;
        boolean left = PHASE.compareAndSet(this, running, AWAITING_STAGE);
        if (left) {
            leaveUndecided(placed, on);
        }
        return left;
    }

    private void leaveUndecided(boolean placed, @Nullable Runner on) {
        runner = null;
        if (placed && on != null) {
            on.freePlace();
        } else if (placed) {
            site.owner().freePlace();
        }
    }

    /** Returns whether a task that has ended was told to stop. */
    final boolean wasStopped() {
        return phase != DONE;
    }

    // Ending from outside.

    /**
     * Ends the task with a failure that did not come from its body.
     *
     * @param started whether to end a task that has started too, stopping its body or the stage that it returned
     * @return whether the task was ended
     */
    public final boolean fail(Outcome outcome, Throwable failure, boolean started) {
        byte was = claim(outcome, started, started ? AWAITING_STAGE : WAITING);
        if (was != LOST) {
            publishFailure(failure);
            afterClaim(was);
        }
        return was != LOST;
    }

    /** Cancels the task if it has not started, counting it under {@code outcome}. Returns whether it did. */
    public final boolean withdraw(Outcome outcome, String why) {
        return abandon(claim(outcome, false, WAITING), new Cancellation(why));
    }

    /** As {@link #cancel}, but returns whether this very call ended the task. */
    public final boolean tryCancel(boolean interrupt) {
        return abandon(
                claim(Outcome.CANCELLED, interrupt, AWAITING_STAGE), new Cancellation("The task was cancelled."));
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        if (tryCancel(mayInterruptIfRunning)) {
            return true;
        }
        awaitResult();
        return isCancelled();
    }

    @Override
    public final boolean completeExceptionally(Throwable failure) {
        requireNonNull(failure);
        boolean won = abandon(claim(Outcome.CANCELLED, false, AWAITING_STAGE), failure);
        awaitResult();
        return won;
    }

    @Override
    public final boolean complete(T value) {
        byte was = claim(Outcome.CANCELLED, false, AWAITING_STAGE);
        if (was == LOST) {
            awaitResult();
            return false;
        }
        super.obtrudeValue(value);
        afterClaim(was);
        return true;
    }

    @Override
    public final void obtrudeValue(T value) {
        if (!complete(value)) {
            super.obtrudeValue(value);
        }
    }

    @Override
    public final void obtrudeException(Throwable failure) {
        if (!completeExceptionally(failure)) {
            super.obtrudeException(failure);
        }
    }

    /**
     * Takes the outcome from outside, if the task is no further than {@code latest}. Returns the phase that it was in,
     * or {@link #LOST}. The winner must publish a result and call {@link #afterClaim}.
     */
    private byte claim(Outcome outcome, boolean interrupt, byte latest) {
        byte was;
        byte next;
        do {
            was = phase;
            if (was > latest) {
                return LOST;
            }
            next = !interrupt || was <= WAITING ? DONE : was == RUNNING ? INTERRUPTING : INTERRUPTED;
        } while (!PHASE.compareAndSet(this, was, next));

        Extras hooks = extras;
        if (hooks != null) {
            hooks.decided();
        }
        if (was <= WAITING) {
            forget();
            site.owner().withdrawn(this, was, outcome);
            if (hooks != null) {
                hooks.workEnded();
            }
        } else {
            site.owner().ended(outcome, false);
            if (next == INTERRUPTING) {
                interruptBody();
            }
        }
        return was;
    }

    private boolean abandon(byte was, Throwable why) {
        if (was != LOST) {
            super.obtrudeException(why);
            afterClaim(was);
        }
        return was != LOST;
    }

    private void afterClaim(byte was) {
        cutLineage();
        if (was <= WAITING) {
            site.owner().afterWithdrawal();
        } else if (was == AWAITING_STAGE) {
            requireNonNull(requireNonNull(extras).stage).taskEndedFirst();
        }
    }

    // Interrupts.

    private void interruptBody() {
        byte next = INTERRUPTED;
        try {
            Runner on;
            for (int round = 0; (on = (Runner) RUNNER.getAcquire(this)) == null; round++) {
                Backoff.awaitPeer(round);
            }
            next = on.interruptIfRunning(this) ? INTERRUPTED : INTERRUPT_OWED;
        } finally {
            phase = next;
        }
    }

    /** Called by the body's thread. Returns whether it now has to interrupt itself. */
    final boolean collectOwedInterrupt() {
        return awaitInterrupter() == INTERRUPT_OWED && PHASE.compareAndSet(this, INTERRUPT_OWED, INTERRUPTED);
    }

    private byte awaitInterrupter() {
        byte seen;
        for (int round = 0; (seen = phase) == INTERRUPTING; round++) {
            Backoff.awaitPeer(round);
        }
        return seen;
    }

    // Publishing.

    /** {@code Future} promises that it is done once {@code cancel} has returned, even if that lost the race. */
    private void awaitResult() {
        for (int round = 0; !detached && !isDone(); round++) {
            Backoff.awaitPeer(round);
        }
    }

    private void publishValue(@Nullable T value) {
        if (!detached) {
            super.obtrudeValue(value);
            cutLineage();
        }
    }

    private void publishFailure(Throwable failure) {
        Extras hooks = extras;
        if (hooks != null) {
            hooks.annotate(failure);
        }
        if (detached) {
            site.owner().report(taskName(), failure, hooks);
            return;
        }
        // A dependent that is not one of Bobbin's stages is a blocked reader, or a future that cannot be seen into.
        Lineage own = lineage();
        if (!own.isRead() && getNumberOfDependents() <= own.followers) {
            own.hold(site.owner().watch(own, taskName(), failure, hooks));
        }
        // Bare, a CancellationException would make the future claim that it was cancelled.
        super.obtrudeException(failure instanceof CancellationException ? new CompletionException(failure) : failure);
        cutLineage();
    }

    @Override
    final Owner owner() {
        return site.owner();
    }

    @Override
    final Lineage lineage() {
        Lineage own = lineage;
        if (own == null) {
            LINEAGE.compareAndSet(this, (Lineage) null, new Lineage(site.owner(), this, List.of()));
            own = requireNonNull(lineage);
            // Re-check: a publisher that came first found nothing to cut.
            if (isDone()) {
                cutLineage();
            }
        }
        return own;
    }

    private void cutLineage() {
        Lineage own = lineage;
        if (own != null) {
            own.task = null;
            if (chainsStage) {
                own.parents = List.of();
            }
        }
    }
}
