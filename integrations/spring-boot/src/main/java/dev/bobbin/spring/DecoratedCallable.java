package dev.bobbin.spring;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.ReflectionUtils;

/** Carries a result through a {@link TaskDecorator}, which knows only runnables. As in Spring, that sees no failure. */
final class DecoratedCallable<T extends @Nullable Object> implements Callable<T> {
    private final FutureTask<T> outcome;
    private final Runnable decorated;

    /** Decorates now, on the caller's thread. */
    DecoratedCallable(Callable<T> task, TaskDecorator decorator) {
        outcome = new FutureTask<>(task);
        decorated = decorator.decorate(outcome);
    }

    @Override
    public T call() throws Exception {
        decorated.run();
        if (!outcome.isDone()) {
            throw new IllegalStateException("A TaskDecorator returned without having run its task.");
        }
        try {
            return outcome.get();
        } catch (ExecutionException e) {
            ReflectionUtils.rethrowException(e.getCause() != null ? e.getCause() : e);
            throw e;
        }
    }
}
