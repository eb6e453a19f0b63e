package dev.bobbin.runtime.task;

import dev.bobbin.runtime.failure.UnreadFailure;
import org.jspecify.annotations.Nullable;

/** A stage's function, as a task of the pool that it was chained to. However the task ends, the stage does. */
final class StageTask extends Task<@Nullable Void> {
    // Not final, which would cost a fence per task. The queue publishes them.
    private Stage<?> stage;
    private BobbinFuture<?> input;

    StageTask(Stage<?> stage, BobbinFuture<?> input, MethodConfig method) {
        this.stage = stage;
        this.input = input;
        bind(method, false);
    }

    @Override
    public @Nullable Void invoke() {
        if (!stage.isDone()) {
            stage.compute(input);
        }
        return null;
    }

    @Override
    public String taskName() {
        return stage.name();
    }

    @Override
    public boolean isNeverDiscarded() {
        return true;
    }

    @Override
    boolean mayRunCallbacks() {
        return stage.hasAnyDependent();
    }

    /** Nobody has this future. The stage has been computed, and settles when it is fired again. */
    @Override
    Dependent deliverValue(@Nullable Void value) {
        return stage;
    }

    /** The function may still be running, so the stage's own fields are not this thread's to write. */
    @Override
    @Nullable
    Dependent deliverFailure(Throwable failure) {
        UnreadFailure unread = countsAsRead ? null : environment().failures().watch(taskName(), failure, context());
        Dependents.fireNested(() -> {
            stage.fail(wasImposed() ? failure : wrap(failure), unread);
            stage.fireDependents(null);
        });
        return null;
    }
}
