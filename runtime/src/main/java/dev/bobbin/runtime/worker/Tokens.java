package dev.bobbin.runtime.worker;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.runtime.thread.Cells;

/**
 * The promises by which a worker spares submitters a wake-up: while it holds a token, it is going to look at the queue.
 * Whoever gives one back re-checks the queue afterwards. They are on separate cache lines, and submitters read the
 * steadier one first.
 */
final class Tokens {
    /** The workers that are being woken or started, and the {@link Lookout}. */
    private static final int WAKING = Cells.FIRST;

    /** 1 while a worker spins on the queue. */
    private static final int SPINNING = Cells.FIRST + Cells.STRIDE;

    private final long[] cells = Cells.groups(2);

    boolean anyOut() {
        return wakingOut() || spinningOut();
    }

    boolean wakingOut() {
        return (long) CELL.getVolatile(cells, WAKING) != 0;
    }

    void takeWaking() {
        long unused = (long) CELL.getAndAdd(cells, WAKING, 1L);
    }

    void returnWaking() {
        long unused = (long) CELL.getAndAdd(cells, WAKING, -1L);
    }

    boolean spinningOut() {
        return (long) CELL.getVolatile(cells, SPINNING) != 0;
    }

    boolean tryTakeSpinning() {
        return CELL.compareAndSet(cells, SPINNING, 0L, 1L);
    }

    void returnSpinning() {
        CELL.setVolatile(cells, SPINNING, 0L);
    }
}
