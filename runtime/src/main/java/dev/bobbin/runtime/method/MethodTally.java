package dev.bobbin.runtime.method;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The counts and times of one method, or of the tasks that come through one pool's executor methods. Until someone
 * {@linkplain #read reads} it, a call pays only for seeing that nobody has.
 *
 * <p>From then on each worker counts in cells of its own, so no cache line is shared. Times need three readings of the
 * clock, and are taken for a random sample. Its rate halves after every few calls that it picks, and starts afresh with
 * each reading; a timed call is weighted by the calls that it stands for.
 */
public final class MethodTally {
    /** For a thread that has no number among its pool's workers. */
    public static final int NO_WORKER = -1;

    /** A hint: callers see it a moment after it is set. */
    private @Nullable Totals totals;

    /** The figures at one moment. {@code timed} is the weight of the calls that the times cover. */
    public record Reading(long calls, long failures, double timed, double waitedNanos, double ranNanos) {
        public static final Reading ZERO = new Reading(0, 0, 0, 0, 0);

        public Reading plus(Reading other) {
            return new Reading(
                    calls + other.calls,
                    failures + other.failures,
                    timed + other.timed,
                    waitedNanos + other.waitedNanos,
                    ranNanos + other.ranNanos);
        }
    }

    /** Returns how many calls this one stands for if it is to be timed, and otherwise 0. */
    public int sample() {
        Totals present = totals;
        return present == null ? 0 : present.sample();
    }

    /** Counts a call that has ended. Never throws for want of memory. */
    public void count(boolean failed, int worker) {
        Totals present = totals;
        if (present != null) {
            present.count(failed, worker);
        }
    }

    /** Adds the times of a call that {@link #sample} has picked. */
    public synchronized void time(int weight, long waitedNanos, long ranNanos) {
        Totals present = requireNonNull(totals);
        present.timed += weight;
        present.waitedNanos += (double) weight * waitedNanos;
        present.ranNanos += (double) weight * ranNanos;
    }

    /** Returns the figures, and from now on keeps them. */
    public synchronized Reading read() {
        if (totals == null) {
            totals = new Totals();
        }
        return totals.read();
    }

    private static final class Totals {
        private static final int PICKS_PER_RATE = 32;
        private static final int MAX_MASK = (1 << 30) - 1;

        /** The middle of a worker's array, a cache line from its neighbours. */
        private static final int OWN = 8;

        private final LongAdder otherCalls = new LongAdder();
        private final LongAdder failures = new LongAdder();

        /** Null for a worker that has yet to run this method. */
        private volatile long[][] byWorker = {};

        // Hints. One call in mask + 1 is picked.
        private int mask;
        private int picks;

        // Guarded by the tally's monitor.
        double timed;
        double waitedNanos;
        double ranNanos;

        int sample() {
            int seen = mask;
            if ((ThreadLocalRandom.current().nextInt() & seen) != 0) {
                return 0;
            }
            if (++picks >= PICKS_PER_RATE) {
                picks = 0;
                mask = (2 * seen + 1) & MAX_MASK;
            }
            return seen + 1;
        }

        void count(boolean failed, int worker) {
            long[][] all = byWorker;
            long[] own = worker >= 0 && worker < all.length ? all[worker] : null;
            if (own != null && !failed) {
                own[OWN]++;
            } else {
                countSlowly(failed, worker, own == null);
            }
        }

        private void countSlowly(boolean failed, int worker, boolean lacksCells) {
            try {
                (failed ? failures : otherCalls).increment();
                if (lacksCells && worker != NO_WORKER) {
                    addCells(worker);
                }
            } catch (VirtualMachineError e) {
                // A count is not worth failing the call for.
            }
        }

        private synchronized void addCells(int worker) {
            long[][] more = Arrays.copyOf(byWorker, Math.max(byWorker.length, worker + 1));
            more[worker] = new long[2 * OWN];
            byWorker = more;
        }

        Reading read() {
            mask = 0;
            picks = 0;
            long failed = failures.sum();
            long calls = failed + otherCalls.sum();
            for (long[] cells : byWorker) {
                calls += cells == null ? 0 : cells[OWN];
            }
            return new Reading(calls, failed, timed, waitedNanos, ranNanos);
        }
    }
}
