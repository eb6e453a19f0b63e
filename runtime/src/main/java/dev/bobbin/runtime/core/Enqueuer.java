package dev.bobbin.runtime.core;

import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Queues the tasks that hold a permit, has a worker come for them, and keeps the JVM up meanwhile. */
public final class Enqueuer implements Recovery.Step {
    private final RunQueue queue;
    private final WorkerSet workers;
    private final RunState runState;
    private final Housekeeper housekeeper;
    private final Recovery recovery;
    private final ExecutionMode mode;

    /** If the pool's thread factory is a user's code, where the timer's thread has it called. */
    private final @Nullable Executor offTimer;

    public Enqueuer(
            RunQueue queue,
            WorkerSet workers,
            RunState runState,
            Housekeeper housekeeper,
            Recovery recovery,
            ExecutionMode mode,
            @Nullable Executor offTimer) {
        this.queue = queue;
        this.workers = workers;
        this.runState = runState;
        this.housekeeper = housekeeper;
        this.recovery = recovery;
        this.mode = mode;
        this.offTimer = offTimer;
    }

    /**
     * Queues an entry whose sender is long gone. This never throws, and runs no user code; if no thread can be started,
     * the housekeeper takes that up.
     */
    public void enqueue(Object entry, boolean urgent) {
        add(entry, urgent);
        signal();
    }

    /**
     * As {@link #enqueue}, for a task that another has let go ahead as it ends. Without threads it would run at once,
     * before the other's result is set, so there it waits for {@link #afterHandOver}.
     */
    public void enqueueSuccessor(Task<?> task, boolean urgent) {
        add(task, urgent);
        if (mode.hasThreads()) {
            signal();
        }
    }

    public void afterHandOver() {
        mode.takeOverWork();
    }

    public boolean isStopped() {
        return runState.isStopped();
    }

    private void add(Object entry, boolean urgent) {
        try {
            if (urgent && entry instanceof Task<?> task) {
                queue.addUrgent(task);
            } else {
                queue.add(entry);
            }
        } catch (VirtualMachineError e) {
            recovery.defer(this, entry);
        }
        if (entry instanceof Task<?> task) {
            task.sourcesChanged();
        }
    }

    private void signal() {
        try {
            if (offTimer != null && mode.timer().isOwnThread()) {
                offTimer.execute(workers::signalIfWorkWaits);
            } else {
                workers.signal();
            }
        } catch (VirtualMachineError e) {
            workers.oweSignal();
        }
        housekeeper.ensurePresent();
    }

    @Override
    public void retry(Object entry) {
        queue.add(entry);
        signal();
        if (entry instanceof Task<?> task) {
            task.sourcesChanged();
        }
    }
}
