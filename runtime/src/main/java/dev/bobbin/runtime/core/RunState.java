package dev.bobbin.runtime.core;

import dev.bobbin.pool.ThreadPool;
import org.jspecify.annotations.Nullable;

/** Where a pool is in its life, as users see it. What keeps tasks out is a bit in {@link CapacityPermits}. */
public final class RunState {
    private volatile ThreadPool.State state = ThreadPool.State.RUNNING;
    private volatile @Nullable Runnable terminator;

    public ThreadPool.State get() {
        return state;
    }

    public boolean isStopped() {
        return state.compareTo(ThreadPool.State.STOP) >= 0;
    }

    /** Returns false if the pool has got that far already. */
    public synchronized boolean advanceTo(ThreadPool.State next) {
        boolean advances = state.compareTo(next) < 0;
        if (advances) {
            state = next;
        }
        return advances;
    }

    /** From now on, {@link #mayBeEmpty} runs this. The caller re-checks by running it once. */
    public void terminateWith(Runnable tryTerminate) {
        terminator = tryTerminate;
    }

    /** Called by whoever takes away what may have been the pool's last task or worker. */
    public void mayBeEmpty() {
        Runnable present = terminator;
        if (present != null) {
            present.run();
        }
    }
}
