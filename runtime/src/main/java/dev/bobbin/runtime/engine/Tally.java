package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.OwnCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * A pool's counts of outcomes and of freed places. They only rise, so a sum is a lower bound at any later time. The
 * common case, a body that ends on a worker, goes to that worker's {@link OwnCounts}; everything else is counted here.
 */
@SuppressWarnings("EnumOrdinal") // An index into the counters, never stored.
final class Tally {
    private final LongAdder[] outcomes = new LongAdder[Outcome.values().length];
    private final LongAdder freed = new LongAdder();
    private final LongAdder unplaced = new LongAdder();
    private final LongAdder ranOnCaller = new LongAdder();

    // Each is a submission and one more thing, for the price of one count.
    private final LongAdder droppedBare = new LongAdder();
    private final LongAdder ranBareOnCaller = new LongAdder();

    /** All that were ever lent. They pass from worker to worker, so that no count has to move while it is summed. */
    private volatile OwnCounts[] lent = {};

    private final List<OwnCounts> spare = new ArrayList<>();

    Tally() {
        for (int i = 0; i < outcomes.length; i++) {
            outcomes[i] = new LongAdder();
        }
    }

    synchronized OwnCounts lend() {
        if (!spare.isEmpty()) {
            return spare.remove(spare.size() - 1);
        }
        OwnCounts fresh = new OwnCounts();
        OwnCounts[] more = Arrays.copyOf(lent, lent.length + 1);
        more[more.length - 1] = fresh;
        lent = more;
        return fresh;
    }

    synchronized void takeBack(OwnCounts counts) {
        spare.add(counts);
    }

    OwnCounts[] lent() {
        return lent;
    }

    void ended(Outcome outcome) {
        outcomes[outcome.ordinal()].increment();
    }

    void freePlace() {
        freed.increment();
    }

    /** Counts a submission that never got a place. Those that did are counted by {@link Places}. */
    void submittedUnplaced() {
        unplaced.increment();
    }

    void runsOnCaller() {
        ranOnCaller.increment();
    }

    void droppedBare() {
        droppedBare.increment();
    }

    void runsBareOnCaller() {
        ranBareOnCaller.increment();
    }

    long freed() {
        return freed.sum() + bodiesOnWorkers();
    }

    long bodiesOnWorkers() {
        long sum = 0;
        for (OwnCounts counts : lent) {
            sum += counts.bodies();
        }
        return sum;
    }

    long count(Outcome outcome) {
        long sum = outcomes[outcome.ordinal()].sum() + (outcome == Outcome.DISCARDED ? droppedBare.sum() : 0);
        for (OwnCounts counts : lent) {
            sum += outcome == Outcome.SUCCEEDED ? counts.succeeded() : outcome == Outcome.FAILED ? counts.failed() : 0;
        }
        return sum;
    }

    long unplaced() {
        return unplaced.sum() + droppedBare.sum() + ranBareOnCaller.sum();
    }

    long ranOnCaller() {
        return ranOnCaller.sum() + ranBareOnCaller.sum();
    }
}
