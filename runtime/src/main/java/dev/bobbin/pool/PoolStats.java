package dev.bobbin.pool;

/**
 * A pool's figures at one moment. Every task has one of six outcomes, and on a quiet pool they add up to
 * {@code submitted}. A scheduled task counts once it falls due or is cancelled, and each periodic run is a task.
 *
 * @param threads the workers alive
 * @param largestThreads the most workers that were ever alive at once
 * @param active the tasks running on workers
 * @param queued the tasks waiting for a worker or for their key
 * @param scheduled the tasks not yet due
 * @param submitted the tasks offered to the pool, accepted or not
 * @param succeeded the tasks that ended normally
 * @param failed the tasks that threw, or whose returned stage failed
 * @param rejected the tasks refused
 * @param discarded the tasks dropped by a discarding policy
 * @param cancelled the tasks cancelled, completed from outside, or given up by {@code shutdownNow}
 * @param timedOut the calls that passed their timeout
 * @param ranOnCaller the tasks that ran on the calling thread; a route, not an outcome
 */
public record PoolStats(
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

    /** Returns the tasks that have an outcome, whichever it is. */
    public long ended() {
        return succeeded + failed + rejected + discarded + cancelled + timedOut;
    }

    @Override
    public String toString() {
        return "threads=" + threads + ", largestThreads=" + largestThreads + ", active=" + active + ", queued=" + queued
                + ", scheduled=" + scheduled + ", submitted=" + submitted + ", succeeded=" + succeeded
                + ", failed=" + failed + ", rejected=" + rejected + ", discarded=" + discarded
                + ", cancelled=" + cancelled + ", timedOut=" + timedOut + ", ranOnCaller=" + ranOnCaller;
    }
}
