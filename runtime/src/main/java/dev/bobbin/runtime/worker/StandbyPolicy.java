package dev.bobbin.runtime.worker;

import org.jspecify.annotations.Nullable;

/**
 * Keeps one surplus worker in a timed park, so that submitters need not unpark it.
 *
 * <p>While one worker keeps up with a stream of small tasks, each burst has it wake a second, which does a few
 * microseconds of work and parks again, for more than that each time, and may take the submitter's processor to do it.
 * So that second worker goes on standby: it still counts as searching. After each timed park it joins in, unless the
 * others are still getting through tasks faster than it could help. The price is that a task behind one that suddenly
 * blocks waits out the rest of that park, so there is no standby at rates where a wake-up for each task is affordable.
 *
 * <p>Changed only under the package's lock.
 */
final class StandbyPolicy {
    /** A run of tasks that is over in this time was not worth a wake-up. */
    static final long BRIEF_RUN_NANOS = 60_000;

    /** Each busy worker has to end a task this often for a standby to pay. */
    private static final long STREAM_TASK_NANOS = 1_000;

    /** Below this time per task, as a worker measures it while it shares the queue, it tries whether the others do as well without it. */
    static final long IN_THE_WAY_NANOS = 900;

    /** Below this time per task, workers can only get in each other's way at the head of the queue. */
    private static final long TINY_TASK_NANOS = 150;

    /** How much slower the pool may be without that worker. */
    private static final double TOLERANCE = 1.1;

    /** A backlog is not worth a wake-up if the others got through this many times as much during one park. */
    private static final int BACKLOGS_PER_PARK = 2;

    private static final long FIRST_PARK_NANOS = 100_000;
    private static final long MAX_PARK_NANOS = 400_000;

    private final WorkerCallbacks callbacks;
    private final WorkerCounterSet counters;

    private volatile @Nullable Worker worker;
    private long parkNanos;

    /** The pool's time per task while the worker on standby still took part, if it left a backlog; otherwise 0. */
    private double sharedNanos;

    // The latest sample of the pool's progress, and the interval that it ended.
    private long sampledAt;
    private long endedBefore;
    private long elapsed;
    private long ended;

    StandbyPolicy(WorkerCallbacks callbacks, WorkerCounterSet counters) {
        this.callbacks = callbacks;
        this.counters = counters;
    }

    /** Returns who is on standby. May be called without the lock. */
    @Nullable
    Worker worker() {
        return worker;
    }

    /** Returns whether tasks have been streaming through the pool since this was last asked. */
    boolean seesStream(int busy) {
        sample();
        return ended * STREAM_TASK_NANOS > elapsed * busy;
    }

    /** Returns whether any task has ended lately. */
    boolean seesProgress() {
        sample();
        return ended > 0;
    }

    private void sample() {
        long now = System.nanoTime();
        if (now - sampledAt > FIRST_PARK_NANOS) {
            long endedNow = counters.bodies();
            elapsed = now - sampledAt;
            ended = endedNow - endedBefore;
            sampledAt = now;
            endedBefore = endedNow;
        }
    }

    /** Returns the length of the first park. */
    long begin(Worker surplus, double poolNanosPerTask) {
        sharedNanos = poolNanosPerTask;
        worker = surplus;
        parkNanos = FIRST_PARK_NANOS;
        sampledAt = System.nanoTime();
        endedBefore = counters.bodies();
        return parkNanos;
    }

    void end() {
        worker = null;
    }

    /** Returns the length of the next park, or 0 if the {@code busy} other workers could use help. */
    long nextPark(int busy) {
        boolean streams = seesStream(busy);
        boolean surplus = sharedNanos > 0
                ? ended * Math.max(sharedNanos * TOLERANCE, (double) TINY_TASK_NANOS / Math.max(busy, 1)) > elapsed
                : streams
                        && (ended > BACKLOGS_PER_PARK * callbacks.permitsHeld()
                                || ended * TINY_TASK_NANOS > elapsed * busy);
        parkNanos = Math.min(parkNanos * 2, MAX_PARK_NANOS);
        return busy > 0 && surplus ? parkNanos : 0;
    }
}
