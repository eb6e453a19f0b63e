package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.failure.UnreadFailure;
import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A future of Bobbin's: a {@link Task}, or one that follows from others. The JDK's fields hold its result and other
 * people's dependents. It has a list of its own for Bobbin's, and knows what it is waiting for.
 */
public abstract class BobbinFuture<T extends @Nullable Object> extends CompletableFuture<T> implements Recovery.Step {
    private static final VarHandle DEPENDENTS =
            Handles.field(MethodHandles.lookup(), BobbinFuture.class, "dependents", Dependent.class);
    private static final VarHandle WATCH =
            Handles.field(MethodHandles.lookup(), BobbinFuture.class, "watch", Object.class);
    static final VarHandle RUNNER =
            Handles.field(MethodHandles.lookup(), BobbinFuture.class, "runner", RunContext.class);

    /** Newest first. */
    private volatile @Nullable Dependent dependents;

    /** Null or {@link Watchers}; once the future has failed, perhaps an {@link UnreadFailure}. */
    private volatile @Nullable Object watch;

    /** The thread that is computing the result. */
    @Nullable
    RunContext runner;

    /** A hint: whether a failure would have a reader that Bobbin cannot see, or needs none. */
    boolean countsAsRead;

    BobbinFuture() {}

    /** Returns the pool that this future came from; null if none of its sources is Bobbin's. */
    abstract @Nullable TaskEnvironment environment();

    /**
     * Adds the futures that this one is waiting for at the moment. Some may be done.
     *
     * @return true if it needs them all, false if it may end without one of them
     */
    boolean addSources(List<BobbinFuture<?>> sources) {
        RunContext on = (RunContext) RUNNER.getAcquire(this);
        Wait waiting = on == null ? null : on.currentWait();
        // Re-check: the thread may have left this future, and be waiting in its next task.
        return waiting == null || (RunContext) RUNNER.getAcquire(this) != on || waiting.addTarget(sources);
    }

    /** Cancels this future on behalf of its last waiter, and adds those that it in turn was the waiter of. */
    abstract void abandon(ArrayDeque<BobbinFuture<?>> abandoned);

    // The result.

    /** Returns the value of a future that has succeeded. */
    final T value() {
        return super.join();
    }

    /** Returns the exception of a future that has failed, as a dependent gets it. */
    final Throwable failure() {
        return super.handle((value, failure) -> failure).join();
    }

    final boolean trySetValue(@Nullable T value) {
        return super.complete(value);
    }

    final boolean trySetFailure(Throwable failure) {
        return super.completeExceptionally(failure);
    }

    final void setValue(@Nullable T value) {
        super.obtrudeValue(value);
    }

    final void setFailure(Throwable failure) {
        super.obtrudeException(failure);
    }

    /** Returns the failure itself, out of the wrapper in which a dependent stage carries it. */
    public static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    static Throwable wrap(Throwable failure) {
        try {
            return failure instanceof CompletionException ? failure : new CompletionException(failure);
        } catch (RuntimeException hasNoText) {
            return new CompletionException(failure.getClass().getName(), failure);
        }
    }

    // Unread failures.

    /** Returns whether a failure that is about to be set will be read: by a blocked thread, or a foreign dependent. */
    final boolean hasReader() {
        return countsAsRead || super.getNumberOfDependents() > 0;
    }

    /** Called just before the failure is set. */
    final void carry(@Nullable UnreadFailure unread) {
        if (unread != null) {
            watch = unread;
        }
    }

    final @Nullable UnreadFailure unread() {
        return watch instanceof UnreadFailure unread ? unread : null;
    }

    final void markRead() {
        if (watch instanceof UnreadFailure unread) {
            unread.markRead();
        }
    }

    // Dependents.

    /** Has {@code dependent} fired when this future is done, which may be now. */
    final void whenDone(Dependent dependent) {
        Dependent late = pushUnlessDone(dependent);
        if (late != null) {
            Dependents.fire(this, late, null);
        }
    }

    /** Adds a dependent. If the future is done, returns the list that the caller has to fire instead. */
    final @Nullable Dependent pushUnlessDone(Dependent dependent) {
        Dependent older;
        do {
            if (isDone()) {
                dependent.setNext(null);
                return dependent;
            }
            older = dependents;
            dependent.setNext(older);
        } while (!DEPENDENTS.compareAndSet(this, older, dependent));
        // Re-check: a publisher that came first found the list empty. If it was not, whoever began it sees to it.
        return older == null && isDone() ? takeDependents() : null;
    }

    final boolean hasAnyDependent() {
        return dependents != null || super.getNumberOfDependents() > 0;
    }

    final @Nullable Dependent takeDependents() {
        return dependents == null ? null : (Dependent) DEPENDENTS.getAndSet(this, (Dependent) null);
    }

    /** Follows setting the result. */
    final void fireDependents(@Nullable RunContext on) {
        Dependent first = takeDependents();
        if (first != null) {
            Dependents.fire(this, first, on);
        }
    }

    /** Fires the dependents, or spreads the demands, that an error kept from it. */
    @Override
    public void retry(Object what) {
        if (what instanceof Watchers watchers) {
            watchers.spreadFrom(this);
        } else {
            Dependents.fire(this, (Dependent) what, null);
        }
    }

    @Override
    public final int getNumberOfDependents() {
        int count = super.getNumberOfDependents();
        for (Dependent next = dependents; next != null && !isDone(); next = next.next()) {
            count++;
        }
        return count;
    }

    /** As {@code whenComplete}, for Bobbin's own use: in no context, and neither reading the result nor waiting for it. */
    public final void observe(BiConsumer<? super T, ? super Throwable> action) {
        var unused = Stage.chain(this, Stage.OBSERVE, action, null);
    }

    // Giving up.

    /** Called by a waiter that has become obsolete. Cancels the future, unless someone else is waiting for it. */
    final void giveUp() {
        ArrayDeque<BobbinFuture<?>> abandoned = new ArrayDeque<>(2);
        for (BobbinFuture<?> next = this; next != null; next = abandoned.pollLast()) {
            if (next.isDone()) {
                continue;
            }
            if (next.hasWaiter()) {
                next.loseDependent();
            } else {
                next.abandon(abandoned);
            }
        }
    }

    /** Called by a dependent that has become obsolete, so that a future that stays unfinished does not collect them. */
    void loseDependent() {
        Watchers watchers = watchers();
        Dependent late = watchers == null ? null : watchers.countObsolete(this);
        if (late != null) {
            Dependents.fire(this, late, null);
        }
    }

    boolean hasWaiter() {
        Watchers watchers = watchers();
        if (watchers == null) {
            return false;
        }
        // A sweep empties the list for a moment.
        synchronized (watchers) {
            for (Dependent next = dependents; next != null; next = next.next()) {
                if (next.isWaiter()) {
                    return true;
                }
                if (next.isObsolete()) {
                    // Otherwise waiters that give up newest first would each look at all those before.
                    DEPENDENTS.compareAndSet(this, next, next.next());
                }
            }
        }
        return super.getNumberOfDependents() > 0;
    }

    // Demands.

    /** Returns null once the future is done. */
    final @Nullable Watchers watchers() {
        if (isDone()) {
            return null;
        }
        if (watch == null) {
            WATCH.compareAndSet(this, (Object) null, (Object) new Watchers());
        }
        return watch instanceof Watchers watchers ? watchers : null;
    }

    /** Follows the fence of a change to what this future waits for, or of its being queued. */
    public final void sourcesChanged() {
        if (watch instanceof Watchers watchers) {
            try {
                watchers.spreadFrom(this);
            } catch (VirtualMachineError e) {
                requireNonNull(environment()).recovery().defer(this, watchers);
            }
        }
    }

    // Reading.

    @Override
    public final T join() {
        if (!isDone()) {
            Wait.join(this);
        }
        try {
            return super.join();
        } catch (CompletionException e) {
            markRead();
            throw e;
        }
    }

    @Override
    public final T get() throws InterruptedException, ExecutionException {
        if (!isDone()) {
            Wait.await(this, Wait.UNTIMED);
        }
        try {
            return super.get();
        } catch (ExecutionException e) {
            markRead();
            throw e;
        }
    }

    @Override
    public final T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        long nanos = Math.min(unit.toNanos(timeout), Wait.UNTIMED - 1);
        if (nanos > 0 && !isDone()) {
            nanos = Wait.await(this, nanos);
        }
        try {
            return super.get(nanos, TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            markRead();
            throw e;
        }
    }

    @Override
    public final T getNow(T valueIfAbsent) {
        return isDone() ? join() : valueIfAbsent;
    }

    /** Overrides {@code Future.exceptionNow} from Java 19 on. */
    @SuppressWarnings("MissingOverride") // The class is compiled for 17.
    public final Throwable exceptionNow() {
        if (!isCompletedExceptionally() || isCancelled()) {
            throw new IllegalStateException("The task has not failed.");
        }
        markRead();
        return unwrap(failure());
    }

    /** Another future's {@code thenCompose} or {@code thenCombine} calls this, and then carries the failure away. */
    @Override
    public final CompletableFuture<T> toCompletableFuture() {
        if (dependents == null) {
            countsAsRead = true;
            markRead();
        }
        return this;
    }

    @Override
    public final CompletionStage<T> minimalCompletionStage() {
        CompletionStage<T> minimal = super.minimalCompletionStage();
        markRead();
        return minimal;
    }
}
