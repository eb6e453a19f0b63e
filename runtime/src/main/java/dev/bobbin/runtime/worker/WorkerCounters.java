package dev.bobbin.runtime.worker;

import static dev.bobbin.runtime.thread.PaddedLongs.CELL;

import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.thread.PaddedLongs;
import org.jspecify.annotations.Nullable;

/**
 * The bodies that ended on one worker, each of which released a permit. With one writer, counting needs no atomic step
 * and no fence. A reader may lag by a moment, but not once it has seen the task's result, which is published afterwards.
 *
 * <p>Also the permits that the worker has prefetched, which anyone may revoke.
 */
public final class WorkerCounters {
    private static final int SUCCEEDED = PaddedLongs.FIRST;
    private static final int FAILED = PaddedLongs.FIRST + 1;
    private static final int UNDECIDED = PaddedLongs.FIRST + 2;
    private static final int PREFETCHED = PaddedLongs.FIRST + 3;

    private final long[] cells = PaddedLongs.groups(1);

    /** Its index in the pool's set. */
    final int number;

    WorkerCounters(int number) {
        this.number = number;
    }

    /** Counts a body. Without an outcome, its task's is counted at another time. */
    void add(@Nullable Outcome outcome) {
        int counter = outcome == Outcome.SUCCEEDED ? SUCCEEDED : outcome == null ? UNDECIDED : FAILED;
        CELL.setOpaque(cells, counter, cells[counter] + 1);
    }

    public long bodies() {
        return succeeded() + failed() + (long) CELL.getVolatile(cells, UNDECIDED);
    }

    public long succeeded() {
        return (long) CELL.getVolatile(cells, SUCCEEDED);
    }

    public long failed() {
        return (long) CELL.getVolatile(cells, FAILED);
    }

    /** For the worker. Returns false if it has no prefetched permit. */
    public boolean tryUsePrefetched() {
        long permits = (long) CELL.getOpaque(cells, PREFETCHED);
        return permits > 0 && CELL.compareAndSet(cells, PREFETCHED, permits, permits - 1);
    }

    /** Returns how many there were. */
    public long replacePrefetched(long permits) {
        return (long) CELL.getAndSet(cells, PREFETCHED, permits);
    }

    public long prefetched() {
        return (long) CELL.getVolatile(cells, PREFETCHED);
    }
}
