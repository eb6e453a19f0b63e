package dev.bobbin.runtime.engine;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.thread.Backoff;
import dev.bobbin.runtime.thread.Cells;

/**
 * A pool's exact capacity: places taken, counted here, less places freed, counted in the {@link Tally}.
 *
 * <p>A submitter reads the count taken, checks it against a lower bound of the count freed, and advances it by
 * compare-and-set. So no more than the size are ever held. It answers "full" only from a sum of the tally made after
 * that read, which proves that the pool was full at the time of the read.
 *
 * <p>The bars against new tasks are bits in the same word, so a task has its place before a bar is set, or sees it.
 */
final class Places {
    /** The Bobbin is closing: only its own running work may submit. */
    private static final long GUARDED = 1L << 61;

    /** The pool is shut down. */
    private static final long CLOSED = 1L << 62;

    private static final long COUNT = GUARDED - 1;

    private static final int TAKEN = Cells.FIRST;

    /** A hint: some earlier sum of the places freed. */
    private static final int FREED_AT_LEAST = Cells.FIRST + 1;

    private final long[] cells = Cells.groups(1);
    private final Tally tally;
    private volatile long size;

    Places(PoolSpec spec, Tally tally) {
        this.tally = tally;
        this.size = sizeOf(spec);
    }

    void resize(PoolSpec spec) {
        size = sizeOf(spec);
    }

    /** Takes a place, unless the pool is full, guarded or closed. */
    boolean tryTake() {
        return take(GUARDED | CLOSED, size);
    }

    /** Takes a place for a caller that the guard lets through, unless the pool is full or closed. */
    boolean tryTakePastGuard() {
        return take(CLOSED, size);
    }

    /** Takes a place even in a full pool, unless it is closed. */
    boolean tryTakeExtra() {
        return take(CLOSED, Long.MAX_VALUE);
    }

    /** Takes a place in any case, for a task that the pool has accepted before. */
    void force() {
        long unused = (long) CELL.getAndAdd(cells, TAKEN, 1L);
    }

    void guard() {
        long unused = (long) CELL.getAndBitwiseOr(cells, TAKEN, GUARDED);
    }

    void close() {
        long unused = (long) CELL.getAndBitwiseOr(cells, TAKEN, CLOSED);
    }

    boolean isClosed() {
        return ((long) CELL.getVolatile(cells, TAKEN) & CLOSED) != 0;
    }

    /** Returns how many places were ever taken. */
    long taken() {
        return (long) CELL.getVolatile(cells, TAKEN) & COUNT;
    }

    /** Returns how many places are held: never fewer than at the time of the return, and exact in a quiet pool. */
    long held() {
        long freed = tally.freed();
        return Math.max(0, taken() - freed);
    }

    /** Returns whether as many places as the size and {@code extra} more are held. */
    boolean isFull(long extra) {
        return !fits(taken(), size + extra);
    }

    private boolean take(long bars, long most) {
        while (true) {
            long word = (long) CELL.getVolatile(cells, TAKEN);
            if ((word & bars) != 0 || !fits(word & COUNT, most)) {
                return false;
            }
            if (CELL.compareAndSet(cells, TAKEN, word, word + 1)) {
                return true;
            }
            Backoff.afterCollision();
        }
    }

    private boolean fits(long taken, long most) {
        if (taken - (long) CELL.getOpaque(cells, FREED_AT_LEAST) < most) {
            return true;
        }
        long freed = tally.freed();
        CELL.setOpaque(cells, FREED_AT_LEAST, freed);
        return taken - freed < most;
    }

    private static long sizeOf(PoolSpec spec) {
        return spec.queueCapacity() == Integer.MAX_VALUE ? COUNT : (long) spec.maxThreads() + spec.queueCapacity();
    }
}
