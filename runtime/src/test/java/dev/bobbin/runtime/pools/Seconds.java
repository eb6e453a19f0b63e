package dev.bobbin.runtime.pools;

import static dev.bobbin.runtime.rig.Await.until;

import dev.bobbin.Growth;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** Pretend seconds for tasks on real threads. A second passes only once the pool has started all that it may. */
final class Seconds {
    private final ThreadPool pool;
    private final Queue<Sleeper> sleepers = new ConcurrentLinkedQueue<>();
    private final List<Integer> ends = new ArrayList<>();
    private volatile int now;
    private int unfinished;

    Seconds(ThreadPool pool) {
        this.pool = pool;
    }

    /** Gives the pool a task that takes this many seconds. */
    void execute(int seconds) {
        pool.execute(() -> {
            Sleeper sleeper = new Sleeper(now + seconds, new Semaphore(0));
            sleepers.add(sleeper);
            sleeper.alarm.acquireUninterruptibly();
        });
        unfinished++;
        settle();
    }

    void tick() {
        settle();
        int next = now + 1;
        now = next;
        List.copyOf(sleepers).forEach(sleeper -> {
            if (sleeper.end == next) {
                sleepers.remove(sleeper);
                ends.add(next);
                unfinished--;
                sleeper.alarm.release();
            }
        });
        settle();
    }

    /** Returns the second in which each task ended. */
    List<Integer> runToTheEnd() {
        while (unfinished > 0) {
            tick();
        }
        return ends;
    }

    private record Sleeper(int end, Semaphore alarm) {}

    private void settle() {
        until(() -> {
            PoolStats stats = pool.stats();
            PoolSpec spec = pool.spec();
            int allowed = spec.growth() == Growth.EAGER ? spec.maxThreads() : stats.threads();
            return stats.succeeded() >= ends.size()
                    && (pool.isPaused() || sleepers.size() == Math.min(unfinished, allowed));
        });
    }
}
