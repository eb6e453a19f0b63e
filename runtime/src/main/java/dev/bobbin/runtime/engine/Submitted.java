package dev.bobbin.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A task that came through the executor's own methods. */
class Submitted<T extends @Nullable Object> extends Task<T> {
    /** The {@code Callable} or {@code Runnable}; once forgotten, its class, which still gives the name. */
    private Object body;

    // Not final, which would cost a fence per task. The queue publishes them.
    private boolean callable;
    private @Nullable T result;

    Submitted(Callable<T> body) {
        this.body = requireNonNull(body, "task");
        this.callable = true;
        this.result = null;
    }

    Submitted(Runnable body, @Nullable T result) {
        this.body = requireNonNull(body, "task");
        this.callable = false;
        this.result = result;
    }

    /** Returns what was passed to {@code execute}, if this queue entry came from there and has not ended. */
    static @Nullable Runnable executed(Object entry) {
        Object body = entry instanceof Submitted<?> task && task.isDetached() ? task.body : entry;
        return body instanceof Runnable runnable ? runnable : null;
    }

    /** Returns whether a future stands behind this entry that its sender expects to be run, not dropped. */
    static boolean isNeverDiscarded(Object entry) {
        return entry instanceof StageFunction || executed(entry) instanceof Future<?>;
    }

    @SuppressWarnings("unchecked") // The constructor took a Callable<T>, or a result that is a T.
    @Override
    protected final @Nullable T invoke() throws Exception {
        if (callable) {
            return ((Callable<T>) body).call();
        }
        ((Runnable) body).run();
        return result;
    }

    @Override
    protected final void forget() {
        body = body.getClass();
    }

    @Override
    public final String taskName() {
        return TaskNames.of(body);
    }

    /** The function of a stage that was chained on a call with this pool as its executor. */
    static final class StageFunction extends Submitted<@Nullable Void> {
        StageFunction(Runnable function) {
            super(function, null);
        }
    }
}
