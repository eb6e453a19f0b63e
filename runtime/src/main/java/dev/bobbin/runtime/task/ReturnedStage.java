package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The rest of a task whose body has returned a stage: it holds no worker and no place, and ends when the stage does. */
final class ReturnedStage<T extends @Nullable Object> implements BiConsumer<@Nullable Object, @Nullable Throwable> {
    private final Task<T> task;

    /** Null once it is complete, so that the task keeps nothing but its result. */
    private volatile @Nullable CompletionStage<?> stage;

    ReturnedStage(Task<T> task, CompletionStage<?> stage) {
        this.task = task;
        this.stage = stage;
    }

    /** Returns whether there is nothing to wait for, as with the {@code completedFuture} of code written for Spring. */
    static boolean hasSucceeded(Object stage) {
        return stage.getClass() == CompletableFuture.class
                && ((CompletableFuture<?>) stage).isDone()
                && !((CompletableFuture<?>) stage).isCompletedExceptionally();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // A chaining task's stage yields its T.
    static <T extends @Nullable Object> T resultOf(Object succeeded) {
        return ((CompletableFuture<T>) succeeded).join();
    }

    /** Called on the body's thread, in place of finishing. */
    void await(byte running, boolean placed, @Nullable Runner on) {
        CompletionStage<?> returned = requireNonNull(stage);
        if (returned instanceof Promise<?> source) {
            task.lineage().adopt(source.lineage());
        }
        // Tracked before the place is freed, so that the pool never looks idle in between.
        task.owner().track(task);
        if (!task.leaveForStage(this, running, placed, on)) {
            task.leaveLate(running, placed, on);
            taskEndedFirst();
        }
        try {
            var unused = returned.whenComplete(this);
        } catch (Throwable brokenStage) {
            accept(null, brokenStage);
        }
    }

    @SuppressWarnings("unchecked") // A chaining task's stage yields its T.
    @Override
    public void accept(@Nullable Object value, @Nullable Throwable wrapped) {
        stage = null;
        Throwable failure = wrapped == null ? null : Stage.unwrap(wrapped);
        if (task.finish(Phase.AWAITING_STAGE, false, null, (T) value, failure)) {
            task.owner().untrack(task);
        } else if (failure != null && !task.wasStopped() && !(failure instanceof CancellationException)) {
            task.owner().report(task.taskName(), failure, task.extras());
        }
    }

    /** The task was ended from outside. The stage goes on, unless whoever ended it wanted the work to stop. */
    void taskEndedFirst() {
        CompletionStage<?> pending = stage;
        try {
            if (pending != null && task.wasStopped()) {
                cancel(pending);
            }
        } catch (Throwable brokenStage) {
            task.owner().report(task.taskName(), brokenStage, task.extras());
        }
        task.owner().untrack(task);
    }

    private static void cancel(CompletionStage<?> pending) {
        try {
            (pending instanceof Future<?> future ? future : pending.toCompletableFuture()).cancel(true);
        } catch (UnsupportedOperationException minimalStage) {
            // It cannot be cancelled, and the task has ended without it.
        }
    }
}
