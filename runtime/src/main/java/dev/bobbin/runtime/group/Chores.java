package dev.bobbin.runtime.group;

import dev.bobbin.runtime.core.Housekeeper;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.executor.PoolParts;
import dev.bobbin.runtime.failure.FailureHistory;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.failure.UnreadFailures;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.timer.CoarseClock;
import java.util.List;
import java.util.Set;

/** What the housekeeper does for all the pools of a Bobbin. */
final class Chores implements Housekeeper.Chores {
    /** How long an application gets to make its facades, before a setting that fits none of them is pointed out. */
    private static final long START_UP_NANOS = 10_000_000_000L;

    private final List<PoolParts> pools;
    private final UnreadFailures unread;
    private final Recovery recovery;
    private final MethodRegistry methods;
    private final CoarseClock clock;
    private final FailureHistory history;
    private final Log log;
    private final long madeAt = System.nanoTime();
    private boolean hasWarned;

    Chores(
            List<PoolParts> pools,
            UnreadFailures unread,
            Recovery recovery,
            MethodRegistry methods,
            CoarseClock clock,
            FailureHistory history,
            Log log) {
        this.methods = methods;
        this.pools = pools;
        this.unread = unread;
        this.recovery = recovery;
        this.clock = clock;
        this.history = history;
        this.log = log;
    }

    @Override
    public boolean tick() {
        clock.tick();
        history.tick();
        if (recovery.hasWork()) {
            // The steps may run callbacks, which this thread must not wait for.
            BobbinThreadPool.servicesOf(pools.get(0).pool()).timeoutExecutor().execute(recovery);
        }
        boolean busy = false;
        for (PoolParts pool : pools) {
            if (pool.activity().isUnused()) {
                continue;
            }
            busy |= pool.activity().permitsHeld() > 0;
            try {
                pool.upkeep().tick();
            } catch (RuntimeException | LinkageError e) {
                log.failure(pool.pool().name(), "Bobbin's upkeep", e);
            }
        }
        if (!hasWarned && System.nanoTime() - madeAt > START_UP_NANOS) {
            hasWarned = true;
            methods.warnOfUnclaimed();
        }
        unread.reportCollected();
        log.flush(false);
        return busy;
    }

    @Override
    public long arrivals() {
        return Quiescence.arrivals(pools);
    }

    @Override
    public boolean hasWork() {
        for (PoolParts pool : pools) {
            if (pool.activity().scheduled() > 0 || !pool.activity().isQuiet(0, Set.of())) {
                return true;
            }
        }
        return recovery.hasWork();
    }

    @Override
    public void beforeLeaving(boolean closed) {
        clock.stopTicking();
        for (PoolParts pool : pools) {
            pool.upkeep().endAlarms(closed);
        }
        log.flush(true);
    }

    /** Says what has been held back, when there will be no later time for it. */
    void reportTheRest() {
        methods.warnOfUnclaimed();
        unread.reportAll();
        log.flush(true);
    }
}
