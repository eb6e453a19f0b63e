package dev.bobbin.runtime.task;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A task that came through the executor's own methods. */
public class FunctionTask<T extends @Nullable Object> extends Task<T> {
    /** The {@code Callable} or {@code Runnable}; once that has been let go, its class, which still gives the name. */
    private Object body;

    // Not final, which would cost a fence per task. The queue publishes it.
    private boolean callable;

    public FunctionTask(Callable<T> body) {
        this.body = requireNonNull(body, "task");
        this.callable = true;
    }

    public FunctionTask(Runnable body) {
        this.body = requireNonNull(body, "task");
    }

    protected FunctionTask(Object body, boolean callable) {
        this.body = body;
        this.callable = callable;
    }

    /** Returns a task that gives {@code result} once {@code body} has run. */
    public static <T extends @Nullable Object> FunctionTask<T> withResult(Runnable body, @Nullable T result) {
        return new FunctionTask<>(body) {
            @Override
            public @Nullable Object invoke() throws Exception {
                super.invoke();
                return result;
            }
        };
    }

    /** Returns one run of a periodic task. Though it is detached, it did not come through {@code execute}. */
    public static FunctionTask<@Nullable Void> runOf(Runnable body) {
        return withResult(body, null);
    }

    /** Returns what was passed to {@code execute}, if this queue entry came from there and has not ended. */
    public static @Nullable Runnable executed(Object entry) {
        Object body =
                entry instanceof FunctionTask<?> task && task.isDetached() && task.getClass() == FunctionTask.class
                        ? task.body
                        : entry;
        return body instanceof Runnable runnable ? runnable : null;
    }

    @Override
    public final boolean isNeverDiscarded() {
        return executed(this) instanceof Future<?>;
    }

    @Override
    public @Nullable Object invoke() throws Exception {
        if (callable) {
            return ((Callable<?>) body).call();
        }
        ((Runnable) body).run();
        return null;
    }

    @Override
    protected final void clearArguments() {
        body = body.getClass();
    }

    @Override
    public final String taskName() {
        return TaskNames.of(body);
    }
}
