package dev.bobbin.runtime.engine;

import static java.util.Objects.requireNonNull;

import dev.bobbin.Policy;
import dev.bobbin.pool.Rejection;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.worker.Worker;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Records what a rejection handler decides, for {@link Overflow} to carry out. */
final class Verdict implements Rejection {
    private final Engine engine;
    private final String task;
    private @Nullable Policy policy;
    private @Nullable Executor executor;

    Verdict(Engine engine, String task) {
        this.engine = engine;
        this.task = task;
    }

    @Override
    public ThreadPool pool() {
        return engine.pool;
    }

    @Override
    public List<Thread> threads() {
        return engine.workers.started().stream().map(Worker::thread).toList();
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
        if (executor == engine.pool) {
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
