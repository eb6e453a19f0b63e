package dev.bobbin.spring;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import java.util.List;

/**
 * A task that is scheduled for one time. Spring logs its failure at once, and few read its future, so the failure is
 * reported now instead of when that future is collected.
 */
record SingleRun(ThreadPool pool, String name, Runnable body) implements Runnable {
    @Override
    public void run() {
        try {
            body.run();
        } catch (RuntimeException | Error e) {
            List<Object> running = requireNonNull(RunContext.ofCallingThread()).running();
            // One that has been cancelled is left to the usual rules.
            if (running.get(running.size() - 1) instanceof Task<?> own && !own.isDone()) {
                own.expectReader();
                BobbinThreadPool.servicesOf(pool).environment().failures().report(name, e, null);
            }
            throw e;
        }
    }
}
