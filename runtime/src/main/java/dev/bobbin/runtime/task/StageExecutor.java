package dev.bobbin.runtime.task;

import dev.bobbin.runtime.context.CapturedContext;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A pool, as a stage sees it whose function is to run there. A class, since on Java 17 testing for an interface can cost a write that all processors share. */
public abstract class StageExecutor implements Executor {
    protected StageExecutor() {}

    /** Returns what the pool's own tasks are bound to. */
    protected abstract MethodConfig executorMethod();

    /** Submits a task that is bound to {@link #executorMethod}, in this context if there is one. A rejection fails it. */
    protected abstract void submitStage(Task<?> task, @Nullable CapturedContext context);
}
