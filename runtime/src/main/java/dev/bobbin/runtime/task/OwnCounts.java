package dev.bobbin.runtime.task;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.runtime.thread.Cells;

/**
 * The bodies that ended on one worker, each of which freed a place. With one writer, counting needs no atomic step and
 * no fence. A reader may lag by a moment, but not once it has seen the task's result, which is published afterwards.
 *
 * <p>Also the places that the worker has taken in advance, which anyone may revoke.
 */
public final class OwnCounts {
    private static final int SUCCEEDED = Cells.FIRST;
    private static final int FAILED = Cells.FIRST + 1;
    private static final int UNDECIDED = Cells.FIRST + 2;
    private static final int CREDIT = Cells.FIRST + 3;

    private final long[] cells = Cells.groups(1);

    void add(boolean succeeded) {
        increment(succeeded ? SUCCEEDED : FAILED);
    }

    /** Counts a body whose task's outcome is counted at another time. */
    void addUndecided() {
        increment(UNDECIDED);
    }

    private void increment(int counter) {
        CELL.setOpaque(cells, counter, cells[counter] + 1);
    }

    public long bodies() {
        return succeeded() + failed() + (long) CELL.getVolatile(cells, UNDECIDED);
    }

    /** For the worker. Returns false if there is no credit. */
    public boolean tryUseCredit() {
        long credit = (long) CELL.getOpaque(cells, CREDIT);
        return credit > 0 && CELL.compareAndSet(cells, CREDIT, credit, credit - 1);
    }

    /** Returns the credit that there was. */
    public long replaceCredit(long credit) {
        return (long) CELL.getAndSet(cells, CREDIT, credit);
    }

    public long credit() {
        return (long) CELL.getVolatile(cells, CREDIT);
    }

    public long succeeded() {
        return (long) CELL.getVolatile(cells, SUCCEEDED);
    }

    public long failed() {
        return (long) CELL.getVolatile(cells, FAILED);
    }
}
