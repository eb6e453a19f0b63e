package dev.bobbin.runtime.task;

import java.util.concurrent.Executor;

/** A pool, as a stage sees it whose function is to run there. */
public interface StageExecutor extends Executor {
    /** As {@link #execute}, but returns the task, which a joiner can then find, and a stopping pool cancels. */
    Task<?> executeAsTask(Runnable function);
}
