package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.PoolSpec;

/**
 * Chooses the thread limit of a mixed pool. Each tick of the housekeeper finds the pool in one of three states.
 *
 * <ul>
 *   <li><b>A backlog, and tasks finishing.</b> Throughput is measured in windows, and the {@link HillClimber} says which limit
 *       to measure next.
 *   <li><b>A backlog, and nothing finishing.</b> There is no throughput to compare. If the threads are blocked, the limit
 *       doubles. If they compute, more would only make it longer until one finishes, so it barely creeps up.
 *   <li><b>No backlog.</b> The limit falls by halves, but leaves room for twice the threads that are blocked.
 * </ul>
 */
public final class ThreadLimitTuner {
    private static final long MIN_WINDOW_NANOS = 190_000_000;

    /** Long tasks tend to finish in waves, one per thread. A window has to span several. */
    private static final int TASKS_PER_THREAD_IN_WINDOW = 4;

    /** Longer than one tick, which a pause of the collector can leave empty. */
    private static final long BLOCKED_NANOS = 190_000_000;

    /** A thread that spins, or waits in a native library, seems to compute, and may need a waiting task to go on. */
    private static final long COMPUTING_NANOS = 5_000_000_000L;

    private static final long CALM_NANOS = 2_000_000_000L;

    private final PoolLoad load;
    private final int processors;
    private volatile int limit;

    // The rest belongs to the housekeeper.
    private HillClimber climber;
    private long tickedAt;
    private long finished;
    private boolean hadBacklog;
    private long calmNanos;
    private long stuckNanos;

    /** How many more tasks must finish before those that started under another limit are out of the way. */
    private long unsettled;

    private long windowNanos;
    private long windowTasks;

    /** Starts at the core. */
    public ThreadLimitTuner(PoolSampler sampler, PoolSpec spec) {
        this(sampler, spec, Runtime.getRuntime().availableProcessors(), System.nanoTime());
    }

    ThreadLimitTuner(PoolLoad load, PoolSpec spec, int processors, long now) {
        this.load = load;
        this.processors = processors;
        tickedAt = now;
        climber = new HillClimber(load, processors, least(spec), spec.maxThreads(), 0);
        limit = climber.limit();
    }

    public int limit() {
        return limit;
    }

    /** Looks at the pool. Returns whether the limit has changed. */
    public boolean tick(PoolSpec spec, long now) {
        int before = limit;
        long elapsed = now - tickedAt;
        long tasks = Math.max(0, load.finished() - finished);
        boolean backlog = load.hasBacklog() || (climber.isInDoubt() && tasks > 0);
        if (!climber.spans(least(spec), spec.maxThreads())) {
            restartAt(limit, spec);
        } else if (!backlog || !hadBacklog) {
            relax(elapsed, spec);
        } else {
            calmNanos = 0;
            stuckNanos = tasks == 0 ? stuckNanos + elapsed : 0;
            if (!unstick(spec)) {
                measure(tasks, elapsed);
            }
        }
        tickedAt = now;
        finished += tasks;
        hadBacklog = backlog;
        return limit != before;
    }

    private void relax(long elapsed, PoolSpec spec) {
        stuckNanos = 0;
        calmNanos += elapsed;
        // More than one if the housekeeper has been away.
        long halvings = Math.min(calmNanos / CALM_NANOS, Integer.SIZE - 1);
        if (halvings > 0) {
            calmNanos = 0;
            long wanted = limit == least(spec)
                    ? limit
                    : least(spec) + 2L * load.activity().waiting();
            restartAt(Math.min(limit, Math.max(limit >> halvings, wanted)), spec);
        }
    }

    private boolean unstick(PoolSpec spec) {
        if (stuckNanos < BLOCKED_NANOS || limit == spec.maxThreads()) {
            return false;
        }
        PoolLoad.Activity activity = load.activity();
        boolean blocked = activity.waiting() > 0 && activity.computing() < processors;
        if (!blocked && stuckNanos < COMPUTING_NANOS) {
            return false;
        }
        restartAt(blocked ? 2L * limit : limit + 1L, spec);
        stuckNanos = 0;
        return true;
    }

    private void measure(long tasks, long elapsed) {
        if (unsettled > 0) {
            // Surplus threads leave as their tasks end. Until then the old limit is what would be measured.
            unsettled = Math.max(unsettled - tasks, load.threads() > limit ? 1 : 0);
            return;
        }
        windowTasks += tasks;
        windowNanos += elapsed;
        if (windowNanos >= MIN_WINDOW_NANOS && windowTasks >= (long) TASKS_PER_THREAD_IN_WINDOW * limit) {
            climber.record((double) windowTasks / windowNanos);
            followClimber();
        }
    }

    private void restartAt(long threads, PoolSpec spec) {
        climber = new HillClimber(load, processors, least(spec), spec.maxThreads(), threads);
        followClimber();
    }

    private void followClimber() {
        int next = climber.limit();
        unsettled = next == limit ? 0 : Math.min(next, limit);
        limit = next;
        windowTasks = 0;
        windowNanos = 0;
    }

    private static int least(PoolSpec spec) {
        return Math.max(1, spec.coreThreads());
    }
}
