package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.Workers;

/** What the monitors may look at in one pool. Every reading is a hint, taken while the pool runs on. */
public record Probe(ThreadPool pool, Workers workers, TaskQueue queue) implements Load {
    @Override
    public long finished() {
        PoolStats stats = pool.stats();
        return stats.succeeded() + stats.failed() - stats.ranOnCaller();
    }

    @Override
    public boolean hasBacklog() {
        return !pool.isPaused() && !queue.isEmpty();
    }

    @Override
    public int threads() {
        return workers.threads();
    }

    @Override
    public Activity activity() {
        int waiting = 0;
        int computing = 0;
        for (Worker worker : workers.started()) {
            if (worker.bodies() > 0) {
                if (isWaiting(worker.thread())) {
                    waiting++;
                } else {
                    computing++;
                }
            }
        }
        return new Activity(waiting, computing);
    }

    /** A thread that waits for a socket or a file is {@code RUNNABLE}. Only its stack tells. */
    private static boolean isWaiting(Thread thread) {
        if (thread.getState() != Thread.State.RUNNABLE) {
            return true;
        }
        StackTraceElement[] stack = thread.getStackTrace();
        if (stack.length == 0 || !stack[0].isNativeMethod()) {
            return false;
        }
        String type = stack[0].getClassName();
        return type.startsWith("sun.nio.") || type.startsWith("java.io.") || type.startsWith("java.net.");
    }
}
