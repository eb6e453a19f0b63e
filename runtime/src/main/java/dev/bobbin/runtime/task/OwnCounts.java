package dev.bobbin.runtime.task;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.runtime.thread.Cells;

/**
 * The bodies that ended on one worker, each of which freed a place. With one writer, counting needs no atomic step and
 * no fence. A reader may lag by a moment, but not once it has seen the task's result, which is published afterwards.
 */
public final class OwnCounts {
    private static final int SUCCEEDED = Cells.FIRST;
    private static final int FAILED = Cells.FIRST + 1;

    private final long[] cells = Cells.groups(1);

    void add(boolean succeeded) {
        int counter = succeeded ? SUCCEEDED : FAILED;
        CELL.setOpaque(cells, counter, cells[counter] + 1);
    }

    public long succeeded() {
        return (long) CELL.getVolatile(cells, SUCCEEDED);
    }

    public long failed() {
        return (long) CELL.getVolatile(cells, FAILED);
    }
}
