package dev.bobbin.runtime.admission;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.pool.Rejection;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.worker.Worker;
import dev.bobbin.runtime.worker.WorkerSet;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Records what a rejection handler decides, for {@link SaturationHandler} to carry out. */
final class RejectionDecision implements Rejection {
    private final ThreadPool pool;
    private final WorkerSet workers;
    private final String task;
    private @Nullable Policy policy;
    private @Nullable Executor executor;

    RejectionDecision(ThreadPool pool, WorkerSet workers, String task) {
        this.pool = pool;
        this.workers = workers;
        this.task = task;
    }

    @Override
    public ThreadPool pool() {
        return pool;
    }

    @Override
    public List<Thread> threads() {
        return workers.started().stream().map(Worker::thread).toList();
    }

    @Override
    public String task() {
        return task;
    }

    @Override
    public void apply(Policy policy) {
        this.policy = requireNonNull(policy, "policy");
        this.executor = null;
    }

    @Override
    public void runOn(Executor executor) {
        if (executor == pool) {
            throw new IllegalArgumentException(
                    "runOn was given the pool that is full. Use Policy.BLOCK to wait for it.");
        }
        this.executor = requireNonNull(executor, "executor");
    }

    @Override
    public boolean isDecided() {
        return policy != null || executor != null;
    }

    Policy policy() {
        return policy != null ? policy : Policy.POOL_DEFAULT;
    }

    @Nullable
    Executor executor() {
        return executor;
    }
}
