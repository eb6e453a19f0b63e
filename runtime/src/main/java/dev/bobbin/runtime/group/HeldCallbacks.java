package dev.bobbin.runtime.group;

import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.resilience.Guards;
import dev.bobbin.runtime.task.BobbinFuture;
import dev.bobbin.runtime.task.DueCallbacks;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.worker.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the futures that are held because a callback is closing or exiting: its own stage, and those whose turn comes
 * after it.
 *
 * <p>Nothing notes which thread runs a future's callbacks. Every call would pay for that, and the JDK's futures would
 * still not say. So a drain that lasts looks for {@linkplain DueCallbacks due} futures, and if it finds any, at the
 * stacks. A future that was due before and after a moment at which every thread in a callback was blocked in close is
 * held by one of those.
 */
final class HeldCallbacks {
    /** A look visits every pending stage, so the more there are, the rarer it is. */
    private static final int REST_PER_LOOK = 4;

    private final List<PoolParts> pools;
    private final List<PoolParts> allPools;
    private final Map<Thread, PoolParts> poolClosers;
    private final MethodRegistry methods;
    private Set<BobbinFuture<?>> due = Set.of();
    private Set<BobbinFuture<?>> held = Set.of();
    private long nextLook = System.nanoTime();

    HeldCallbacks(
            List<PoolParts> pools,
            List<PoolParts> allPools,
            Map<Thread, PoolParts> poolClosers,
            MethodRegistry methods) {
        this.pools = pools;
        this.allPools = allPools;
        this.poolClosers = poolClosers;
        this.methods = methods;
    }

    /** Returns what the latest look has found. */
    Set<BobbinFuture<?>> futures() {
        return held;
    }

    void look(Set<Thread> closers) {
        long began = System.nanoTime();
        if (began - nextLook < 0) {
            return;
        }
        List<Worker> workers = workersOf(pools);
        boolean confirmed = !held.containsAll(due) && onlyClosersAreInCallbacks(blocked(workers, closers));
        Set<BobbinFuture<?>> found = new HashSet<>(confirmed ? due : held);
        List<Task<?>> publishing = new ArrayList<>();
        due = findDue(workers, publishing);
        found.retainAll(due);
        for (Task<?> task : publishing) {
            // Holding it would cost the calls behind its key, which need only wait for its stage.
            if (found.remove(task)) {
                DueCallbacks.skipCallbacks(task);
            }
        }
        held = found;
        long ended = System.nanoTime();
        nextLook = ended + (ended - began) * REST_PER_LOOK;
    }

    /** Among them are the tracked tasks that have their results, which are also added to {@code publishing}. */
    private Set<BobbinFuture<?>> findDue(List<Worker> workers, List<Task<?>> publishing) {
        List<Task<?>> roots = new ArrayList<>();
        for (PoolParts pool : pools) {
            for (Task<?> task : pool.activity().tracked()) {
                roots.add(task);
                if (task.isDone()) {
                    publishing.add(task);
                }
            }
            roots.addAll(pool.shutdown().endedHolders());
        }
        Set<BobbinFuture<?>> found = DueCallbacks.behind(roots, workers);
        found.addAll(publishing);
        for (Task<?> batch : Guards.batchesOf(methods).keySet()) {
            if (batch.isDone()) {
                found.add(batch);
            }
        }
        return found;
    }

    private static List<Worker> workersOf(List<PoolParts> some) {
        List<Worker> workers = new ArrayList<>();
        for (PoolParts pool : some) {
            workers.addAll(pool.workers().started());
        }
        return workers;
    }

    /** Returns the threads that wait for all that this drain does. One that closes another pool will go on by itself. */
    private Set<Thread> blocked(List<Worker> workers, Set<Thread> closers) {
        Set<Thread> blocked = new HashSet<>(closers);
        blocked.add(Thread.currentThread());
        for (Map.Entry<Thread, PoolParts> closer : poolClosers.entrySet()) {
            if (pools.equals(List.of(closer.getValue()))) {
                blocked.add(closer.getKey());
            }
        }
        for (Worker worker : workers) {
            if (worker.isBlockedInClose()) {
                blocked.add(worker.thread());
            }
        }
        return blocked;
    }

    private boolean onlyClosersAreInCallbacks(Set<Thread> blocked) {
        Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
        // That leaves out virtual threads. These are the ones that Bobbin knows of.
        List<Thread> known = new ArrayList<>(blocked);
        for (Worker worker : workersOf(allPools)) {
            known.add(worker.thread());
        }
        for (Thread thread : known) {
            stacks.computeIfAbsent(thread, Thread::getStackTrace);
        }
        boolean any = false;
        for (Map.Entry<Thread, StackTraceElement[]> each : stacks.entrySet()) {
            boolean completes = false;
            boolean closes = blocked.contains(each.getKey());
            for (StackTraceElement frame : each.getValue()) {
                completes |= DueCallbacks.isCompleting(frame);
                closes |= isExit(frame);
            }
            if (completes && !closes) {
                return false;
            }
            any |= completes;
        }
        return any;
    }

    static boolean isExit(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Runtime")
                && frame.getMethodName().equals("exit");
    }
}
