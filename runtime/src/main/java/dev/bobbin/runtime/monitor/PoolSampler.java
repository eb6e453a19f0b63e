package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.admission.CallContexts;
import dev.bobbin.runtime.admission.KeyOrder;
import dev.bobbin.runtime.core.PoolActivity;
import dev.bobbin.runtime.core.SharedServices;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** What the monitors may look at in one pool. Every reading is a hint, taken while the pool runs on. */
public record PoolSampler(
        ThreadPool pool,
        PoolActivity tasks,
        TaskQueue queue,
        CallContexts contexts,
        KeyOrder keys,
        SharedServices shared)
        implements PoolLoad {
    public WorkerSet workers() {
        return tasks.workers();
    }

    /** Notes when what is new on the workers and in the queue was first seen. */
    void stamp(long now) {
        for (Worker worker : workers().started()) {
            worker.sight(now);
        }
        queue.stamp(shared.clock().exact());
    }

    /** Visits the calls whose returned stage is incomplete, with when their wait began, under a lock. */
    public void forEachAwaitingStage(ObjIntConsumer<Task<?>> visit) {
        tasks.forEachTracked(new AwaitingStage(false, visit));
        // One that has been ended is no longer tracked, but it still holds its key and its slot.
        contexts.forEachListed(new AwaitingStage(true, visit));
    }

    private record AwaitingStage(boolean ended, ObjIntConsumer<Task<?>> visit) implements ObjIntConsumer<Task<?>> {
        @Override
        public void accept(Task<?> task, int since) {
            if (task.isDecided() == ended && task.awaitsStage()) {
                visit.accept(task, since);
            }
        }
    }

    /** Returns the calls whose returned stage is incomplete, the newest first. */
    List<Task<?>> awaitingStages() {
        List<Task<?>> found = new ArrayList<>();
        forEachAwaitingStage(new ObjIntConsumer<>() {
            @Override
            public void accept(Task<?> task, int since) {
                found.add(task);
            }
        });
        return found;
    }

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
        return workers().threads();
    }

    @Override
    public Activity activity() {
        int waiting = 0;
        int computing = 0;
        for (Worker worker : workers().started()) {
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
