package dev.bobbin.runtime.worker;

import org.jspecify.annotations.Nullable;

/**
 * The post of a worker that was woken for nothing, or is only in another's way.
 *
 * <p>While one worker keeps up with a stream of tiny tasks, each moment that it is not spinning has a submitter wake a
 * second, which finds nothing and parks again, for microseconds each time. So that second worker keeps the waking token
 * and naps instead. After each nap it joins in, unless the others are still getting through tasks faster than it could
 * help. The price is that a task behind one that suddenly blocks waits out the rest of a nap.
 *
 * <p>Changed only under the lock of {@link Workers}.
 */
final class Lookout {
    /** A task this short is over before a woken thread would have arrived for it many times over. */
    static final long TINY_TASK_NANOS = 500;

    /** Below this time per task, workers only get in each other's way at the head of the queue. */
    private static final long CONTENDED_TASK_NANOS = 150;

    /** The same, as a worker measures it while it shares the queue and pays for that. */
    static final long IN_THE_WAY_NANOS = 300;

    /** A backlog is not worth a wake-up if the others got through this many times as much during one nap. */
    private static final int BACKLOGS_PER_NAP = 4;

    private static final long FIRST_NAP_NANOS = 100_000;
    private static final long LONGEST_NAP_NANOS = 400_000;

    private final Employer employer;
    private volatile @Nullable Worker worker;
    private long napNanos;
    private long since;
    private long endedBefore;

    Lookout(Employer employer) {
        this.employer = employer;
    }

    /** Returns who has the post. May be called without the lock. */
    @Nullable
    Worker worker() {
        return worker;
    }

    /** Returns the length of the first nap. */
    long appoint(Worker redundant) {
        worker = redundant;
        napNanos = FIRST_NAP_NANOS;
        since = System.nanoTime();
        endedBefore = employer.bodiesEnded();
        return napNanos;
    }

    void vacate() {
        worker = null;
    }

    /** Returns the length of the next nap, or 0 if the {@code busy} other workers could use help. */
    long nextNap(int busy) {
        long now = System.nanoTime();
        long endedNow = employer.bodiesEnded();
        long ended = endedNow - endedBefore;
        boolean keepingUp = ended > 0 && ended > BACKLOGS_PER_NAP * employer.placesHeld();
        boolean contended = ended * CONTENDED_TASK_NANOS > (now - since) * busy;
        since = now;
        endedBefore = endedNow;
        napNanos = Math.min(napNanos * 2, LONGEST_NAP_NANOS);
        return busy > 0 && (keepingUp || contended) ? napNanos : 0;
    }
}
