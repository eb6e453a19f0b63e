package dev.bobbin.runtime.group;

import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.resilience.Guards;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.Deadlocks;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one drain must not wait for. Work is <i>held</i> if only a thread that is blocked in close can finish it, and
 * <i>stuck</i> if it is held or cannot end before something that is.
 */
final class HeldWork {
    private final List<PoolParts> pools;
    private final MethodRegistry methods;
    private final Map<Thread, List<Task<?>>> closers;
    private final HeldCallbacks callbacks;
    private final List<Task<?>> own = runningIn(RunContext.ofCallingThread());

    /** @param closers the threads that are closing the Bobbin, each with the tasks that it is inside */
    HeldWork(
            List<PoolParts> pools,
            MethodRegistry methods,
            Map<Thread, List<Task<?>>> closers,
            HeldCallbacks callbacks) {
        this.pools = pools;
        this.methods = methods;
        this.closers = closers;
        this.callbacks = callbacks;
    }

    static List<Task<?>> runningIn(@Nullable RunContext thread) {
        List<Task<?>> tasks = new ArrayList<>();
        for (Object entry : thread == null ? List.of() : thread.running()) {
            if (entry instanceof Task<?> task) {
                tasks.add(task);
            }
        }
        return tasks;
    }

    /** Called from time to time while the drain lasts. */
    void lookAtCallbacks() {
        callbacks.look(closers.keySet());
    }

    Set<BobbinFuture<?>> futures() {
        Set<BobbinFuture<?>> held = new HashSet<>(own);
        held.addAll(callbacks.futures());
        for (List<Task<?>> tasks : closers.values()) {
            held.addAll(tasks);
        }
        for (Worker worker : blockedWorkers()) {
            held.addAll(runningIn(worker));
        }
        return held;
    }

    Set<Task<?>> stuckAmong(List<Task<?>> tasks) {
        Set<BobbinFuture<?>> held = futures();
        if (held.isEmpty()) {
            return Set.of();
        }
        Set<Task<?>> stuck = new HashSet<>(tasks);
        stuck.retainAll(held);
        stuck.addAll(Deadlocks.stuckBehind(tasks, held));
        return stuck;
    }

    /** Returns the stuck calls that wait for their stages. */
    Set<Task<?>> stuckTracked(PoolParts pool) {
        return futures().isEmpty() ? Set.of() : stuckAmong(pool.activity().tracked());
    }

    /** Returns the stuck calls that wait to start, each ahead of those that it waits for. */
    List<Task<?>> stuckWaiting(PoolParts pool) {
        return futures().isEmpty() ? List.of() : stuckAndBlocked(pool.shutdown().blockedTasks());
    }

    /** Returns the stuck calls that hold a permit and no thread: those that wait to start, and those in a batch. */
    @SuppressWarnings("ReferenceEquality") // A pool has one environment.
    List<Task<?>> stuckWithPermits(PoolParts pool) {
        if (futures().isEmpty()) {
            return List.of();
        }
        List<Task<?>> calls = pool.shutdown().blockedTasks();
        for (Map.Entry<Task<?>, List<Task<?>>> batch : Guards.batchesOf(methods).entrySet()) {
            if (batch.getKey().environment() == pool.environment()) {
                calls.addAll(batch.getValue());
            }
        }
        return stuckAndBlocked(calls);
    }

    private List<Task<?>> stuckAndBlocked(List<Task<?>> calls) {
        return Deadlocks.stuckBehind(calls, futures()).stream()
                .filter(task -> !task.hasLeftQueue())
                .distinct()
                .toList();
    }

    private List<Worker> blockedWorkers() {
        List<Worker> blocked = new ArrayList<>();
        for (PoolParts pool : pools) {
            if (pool.workers().anyBlockedInClose()) {
                for (Worker worker : pool.workers().started()) {
                    if (worker.isBlockedInClose()) {
                        blocked.add(worker);
                    }
                }
            }
        }
        return blocked;
    }
}
