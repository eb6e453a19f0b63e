package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import java.util.concurrent.RejectedExecutionException;

/** A thread for one task that found its pool full. */
final class OverflowWorker extends Worker implements Runnable {
    private final Task<?> task;
    private final WorkerThreads threads;
    private final WorkerCallbacks callbacks;

    OverflowWorker(Task<?> task, Lending lending, WorkerThreads threads, WorkerCallbacks callbacks) {
        super(Role.OVERFLOW, task.environment(), lending);
        this.task = task;
        this.threads = threads;
        this.callbacks = callbacks;
    }

    @Override
    public void run() {
        if (!claim()) {
            return;
        }
        try {
            attachThread();
            resetInterrupt();
            runHandedOff(task);
        } catch (VirtualMachineError e) {
            reject(e);
        } finally {
            detachThread();
            threads.deregister(this);
            callbacks.workerExited();
        }
    }

    void reject(Throwable why) {
        task.failIfNotStarted(Outcome.REJECTED, new RejectedExecutionException(why));
    }

    /** The thread stops counting before its result is published, so that its caller can at once have another. */
    @Override
    protected void bodyWithoutPermitEnded() {
        threads.uncount(this);
    }
}
