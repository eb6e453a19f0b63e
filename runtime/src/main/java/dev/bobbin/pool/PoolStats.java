package dev.bobbin.pool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's figures at one moment. Every task has one of six outcomes, and on a quiet pool they add up to
 * {@code submitted}. A scheduled task counts once it falls due or is cancelled, and each periodic run is a task.
 */
public final class PoolStats {
    private final int threads;
    private final int largestThreads;
    private final int active;
    private final int queued;
    private final int scheduled;
    private final long submitted;
    private final long succeeded;
    private final long failed;
    private final long rejected;
    private final long discarded;
    private final long cancelled;
    private final long timedOut;
    private final long ranOnCaller;

    /** Makes one by hand, as a test may. */
    public PoolStats(
            int threads,
            int largestThreads,
            int active,
            int queued,
            int scheduled,
            long submitted,
            long succeeded,
            long failed,
            long rejected,
            long discarded,
            long cancelled,
            long timedOut,
            long ranOnCaller) {
        this.threads = threads;
        this.largestThreads = largestThreads;
        this.active = active;
        this.queued = queued;
        this.scheduled = scheduled;
        this.submitted = submitted;
        this.succeeded = succeeded;
        this.failed = failed;
        this.rejected = rejected;
        this.discarded = discarded;
        this.cancelled = cancelled;
        this.timedOut = timedOut;
        this.ranOnCaller = ranOnCaller;
    }

    /** The workers alive. */
    public int threads() {
        return threads;
    }

    /** The most workers that were ever alive at once. */
    public int largestThreads() {
        return largestThreads;
    }

    /** The tasks running on workers. */
    public int active() {
        return active;
    }

    /** The tasks waiting for a worker or for their key. */
    public int queued() {
        return queued;
    }

    /** The tasks not yet due. */
    public int scheduled() {
        return scheduled;
    }

    /** The tasks offered to the pool, accepted or not. */
    public long submitted() {
        return submitted;
    }

    /** The tasks that ended normally. */
    public long succeeded() {
        return succeeded;
    }

    /** The tasks that threw, or whose returned stage failed. */
    public long failed() {
        return failed;
    }

    /** The tasks rejected. */
    public long rejected() {
        return rejected;
    }

    /** The tasks dropped by a discarding policy. */
    public long discarded() {
        return discarded;
    }

    /** The tasks cancelled, completed from outside, or given up by {@code shutdownNow}. */
    public long cancelled() {
        return cancelled;
    }

    /** The calls that passed their timeout. */
    public long timedOut() {
        return timedOut;
    }

    /** The tasks that ran on the calling thread; a route, not an outcome. */
    public long ranOnCaller() {
        return ranOnCaller;
    }

    /** Returns the tasks that have an outcome, whichever it is. */
    public long ended() {
        return succeeded + failed + rejected + discarded + cancelled + timedOut;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PoolStats that && fields().equals(that.fields());
    }

    @Override
    public int hashCode() {
        return fields().hashCode();
    }

    @Override
    public String toString() {
        return "threads=" + threads + ", largestThreads=" + largestThreads + ", active=" + active + ", queued=" + queued
                + ", scheduled=" + scheduled + ", submitted=" + submitted + ", succeeded=" + succeeded
                + ", failed=" + failed + ", rejected=" + rejected + ", discarded=" + discarded
                + ", cancelled=" + cancelled + ", timedOut=" + timedOut + ", ranOnCaller=" + ranOnCaller;
    }

    private List<?> fields() {
        return List.of(
                threads,
                largestThreads,
                active,
                queued,
                scheduled,
                submitted,
                succeeded,
                failed,
                rejected,
                discarded,
                cancelled,
                timedOut,
                ranOnCaller);
    }
}
