package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** The rest of an attempt whose body has returned a stage: it holds no worker and no permit, and ends when the stage does. */
final class AsyncResult<T extends @Nullable Object> implements Dependent {
    private static final VarHandle STAGE =
            Handles.field(MethodHandles.lookup(), AsyncResult.class, "stage", BobbinFuture.class);

    private final Task<T> task;
    private final TaskList.Entry tracked;

    /** Null once it is complete, so that the task keeps nothing but its result. */
    private volatile @Nullable BobbinFuture<?> stage;

    /** Null if no call can be waiting to start behind the task, and once the stage is complete. */
    private volatile @Nullable CycleCheck check;

    private @Nullable Dependent next;

    /** Set once the task's result is, until the task's dependents have run. */
    private boolean published;

    private @Nullable Throwable failure;

    /** The task is tracked before it releases its permit, so that the pool never looks idle in between. */
    AsyncResult(Task<T> task, CompletionStage<?> returned) {
        this.task = task;
        BobbinFuture<?> pending = ForeignStage.of(returned, task.environment());
        this.stage = pending;
        if (task.blocksOthers() && !(pending instanceof ForeignStage)) {
            this.check = new CycleCheck(pending);
        }
        this.tracked = task.environment().scheduler().track(task);
    }

    /** Called on the body's thread, once the task has left its body: for this stage, or because it was ended. */
    void await(boolean taskWaits) {
        BobbinFuture<?> pending = stage;
        if (pending == null) {
            // It has been dropped already.
            return;
        }
        pending.whenDone(this);
        if (!taskWaits) {
            giveUp(taskEndedFirst());
        }
        if (stage != null) {
            task.sourcesChanged();
            CycleCheck own = check;
            if (own != null) {
                own.spreadTo(pending);
            }
        }
    }

    @SuppressWarnings("unchecked") // A stage that the task's body returned yields its T.
    @Override
    public @Nullable Dependent fire(@Nullable RunContext on) {
        BobbinFuture<?> done = stage;
        if (published) {
            task.afterPublishing(requireNonNull(task.hooks()), null, failure);
            task.environment().scheduler().finished(tracked);
        }
        if (done == null) {
            return null;
        }
        Throwable failed = done.isCompletedExceptionally() ? BobbinFuture.unwrap(done.failure()) : null;
        done.markRead();
        return tryLetGo() ? end(failed == null ? (T) done.value() : null, failed) : null;
    }

    /** Returns the task's dependents and then this again, so that the pool is not idle before those have run. */
    private @Nullable Dependent end(@Nullable T value, @Nullable Throwable failed) {
        tracked.endsOnCallingThread();
        if (!task.endStage(failed)) {
            task.environment().scheduler().finished(tracked);
            return null;
        }
        failure = failed;
        published = true;
        return Dependents.concat(task.setResult(value, failed), this);
    }

    /** The task was ended from outside. Returns the stage, if whoever ended it wanted the work to stop. */
    @Nullable
    BobbinFuture<?> taskEndedFirst() {
        BobbinFuture<?> pending = task.wasToldToStop() ? stage : null;
        task.environment().scheduler().finished(tracked);
        return pending;
    }

    static void giveUp(@Nullable BobbinFuture<?> pending) {
        if (pending != null) {
            pending.giveUp();
        }
    }

    /** Ends the attempt with this failure, without its stage. Returns the stage, unless that has ended it first. */
    @Nullable
    BobbinFuture<?> drop(Throwable why) {
        BobbinFuture<?> pending = stage;
        if (!tryLetGo()) {
            return null;
        }
        // This dependent is still in the stage's list, so it cannot be a link in another.
        if (task.endStage(why)) {
            task.publish(null, why, null);
        }
        task.environment().scheduler().finished(tracked);
        return pending;
    }

    boolean isPending() {
        return stage != null;
    }

    void addStage(List<BobbinFuture<?>> sources) {
        BobbinFuture<?> pending = stage;
        if (pending != null) {
            sources.add(pending);
        }
    }

    private boolean tryLetGo() {
        boolean first = (BobbinFuture<?>) STAGE.getAndSet(this, (BobbinFuture<?>) null) != null;
        CycleCheck own = check;
        if (own != null) {
            own.withdraw();
            check = null;
        }
        return first;
    }

    @Override
    public boolean isObsolete() {
        return stage == null || (task.wasToldToStop() && !task.blocksOthers());
    }

    @Override
    public boolean isWaiter() {
        return stage != null && !task.isDecided();
    }

    @Override
    public @Nullable Dependent next() {
        return next;
    }

    @Override
    public void setNext(@Nullable Dependent next) {
        this.next = next;
    }

    /** Fails the task if its stage comes to depend on a call that cannot start before the task has ended. */
    private final class CycleCheck extends Demand {
        private final long madeAt = System.nanoTime();

        CycleCheck(BobbinFuture<?> pending) {
            super(pending, List.of(task));
        }

        @Override
        public boolean isOver() {
            return stage == null;
        }

        /** The newest check in a cycle gets round it. If all tried, a chain of calls would cost its length squared. */
        @Override
        boolean stopsAt(BobbinFuture<?> future) {
            TaskHooks hooks = future instanceof Task<?> other ? other.hooks() : null;
            AsyncResult<?> returned = hooks == null ? null : hooks.returned;
            AsyncResult<?>.CycleCheck theirs = returned == null ? null : returned.check;
            return theirs != null && theirs.madeAt - madeAt > 0;
        }

        @Override
        void deadlocked(String awaited) {
            if (stage != null) {
                var unused = drop(
                        new IllegalStateException(
                                task.taskName() + " returned a stage that depends on " + awaited
                                        + ", which cannot start until that stage is complete: it needs the same @OrderedBy key or"
                                        + " @Limit. Call the method directly, on this, or do not make the returned stage wait for it."));
            }
        }
    }
}
