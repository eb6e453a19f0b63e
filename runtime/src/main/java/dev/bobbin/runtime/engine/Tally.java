package dev.bobbin.runtime.engine;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.thread.Cells;

/**
 * A pool's counts of outcomes and of freed places, striped by thread so that workers do not contend. They only rise, so
 * a sum is a lower bound at any later time. A body that ends on a worker costs one addition, which serves as both.
 */
final class Tally {
    private static final int STRIPES =
            Math.min(64, Math.max(16, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 2));

    // In "freeing": each of these is a freed place.
    private static final int SUCCEEDED_AND_FREED = 0;
    private static final int FAILED_AND_FREED = 1;
    private static final int ONLY_FREED = 2;

    // In "others", after one count per outcome.
    private static final int UNPLACED = 6;
    private static final int RAN_ON_CALLER = 7;

    private final long[] freeing = Cells.groups(STRIPES);
    private final long[] others = Cells.groups(STRIPES);

    @SuppressWarnings("EnumOrdinal") // An index into the cells, never stored.
    void ended(Outcome outcome, boolean freesPlace) {
        if (freesPlace && outcome == Outcome.SUCCEEDED) {
            increment(freeing, SUCCEEDED_AND_FREED);
        } else if (freesPlace && outcome == Outcome.FAILED) {
            increment(freeing, FAILED_AND_FREED);
        } else {
            increment(others, outcome.ordinal());
            if (freesPlace) {
                freePlace();
            }
        }
    }

    void freePlace() {
        increment(freeing, ONLY_FREED);
    }

    /** Counts a submission that never got a place. Those that did are counted by {@link Places}. */
    void submittedUnplaced() {
        increment(others, UNPLACED);
    }

    void runsOnCaller() {
        increment(others, RAN_ON_CALLER);
    }

    long freed() {
        long sum = 0;
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            int at = Cells.FIRST + stripe * Cells.STRIDE;
            sum += (long) CELL.getVolatile(freeing, at + SUCCEEDED_AND_FREED)
                    + (long) CELL.getVolatile(freeing, at + FAILED_AND_FREED)
                    + (long) CELL.getVolatile(freeing, at + ONLY_FREED);
        }
        return sum;
    }

    @SuppressWarnings("EnumOrdinal") // An index into the cells, never stored.
    long count(Outcome outcome) {
        long apart = sum(others, outcome.ordinal());
        if (outcome == Outcome.SUCCEEDED) {
            return apart + sum(freeing, SUCCEEDED_AND_FREED);
        }
        return outcome == Outcome.FAILED ? apart + sum(freeing, FAILED_AND_FREED) : apart;
    }

    long unplaced() {
        return sum(others, UNPLACED);
    }

    long ranOnCaller() {
        return sum(others, RAN_ON_CALLER);
    }

    private static void increment(long[] cells, int counter) {
        int stripe = (int) Thread.currentThread().getId() & (STRIPES - 1);
        long unused = (long) CELL.getAndAdd(cells, Cells.FIRST + stripe * Cells.STRIDE + counter, 1L);
    }

    private static long sum(long[] cells, int counter) {
        long sum = 0;
        for (int stripe = 0; stripe < STRIPES; stripe++) {
            sum += (long) CELL.getVolatile(cells, Cells.FIRST + stripe * Cells.STRIDE + counter);
        }
        return sum;
    }
}
