package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.Wait;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A worker's right to run one body, which it lends while it waits. Guarded by the monitor of {@link SpareThreads}. */
final class Turn {
    /** How many spare threads stand between this turn's holder and the regular worker that it came from. */
    final int depth;

    /** What the worker's present wait depends on. */
    final WantedTasks wanted = new WantedTasks();

    @Nullable
    Wait waiting;

    /** The task that the spare thread is to run, or is running. */
    volatile @Nullable Task<?> errand;

    /** Whether a spare thread has been started for this turn and has not given it up. */
    boolean hasSpare;

    volatile @Nullable Thread spareThread;

    /** The worker, while it waits for the errand to end so that it can take another task. */
    volatile @Nullable Thread returning;

    Turn(int depth) {
        this.depth = depth;
    }

    boolean isLent() {
        return errand != null;
    }

    void awaitReturn() {
        if (errand == null) {
            return;
        }
        returning = Thread.currentThread();
        while (errand != null) {
            Thread.interrupted();
            LockSupport.park(this);
        }
        returning = null;
    }
}
