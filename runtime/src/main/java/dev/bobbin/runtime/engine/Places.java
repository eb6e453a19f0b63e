package dev.bobbin.runtime.engine;

import static dev.bobbin.runtime.thread.Cells.CELL;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.task.OwnCounts;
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
 *
 * <p>The workers of a work-stealing pool all submit at once, and would queue up for that one word. So while there is
 * plenty of room they take places in batches, as credit. Credit is granted and revoked only under this object's monitor,
 * and all of it is revoked before the pool is called full, barred or resized, so nobody can tell that it exists.
 */
final class Places {
    /** The Bobbin is closing: only its own running work may submit. */
    private static final long GUARDED = 1L << 61;

    /** The pool is shut down. */
    private static final long CLOSED = 1L << 62;

    private static final long COUNT = GUARDED - 1;
    private static final int CREDIT_BATCH = 256;

    private static final int TAKEN = Cells.FIRST;

    /** A hint: some earlier sum of the places freed. */
    private static final int FREED_AT_LEAST = Cells.FIRST + 1;

    private final long[] cells = Cells.groups(1);
    private final Tally tally;
    private final boolean givesCredit;
    private volatile long size;

    Places(PoolSpec spec, Tally tally) {
        this.tally = tally;
        this.givesCredit = spec.queueOrder() == QueueOrder.WORK_STEALING;
        this.size = sizeOf(spec);
    }

    synchronized void resize(PoolSpec spec) {
        size = sizeOf(spec);
        revokeCredit();
    }

    /** Takes a place, unless the pool is full, guarded or closed. */
    boolean tryTake() {
        return takeOne(GUARDED | CLOSED);
    }

    /** As {@link #tryTake}, for a worker of a work-stealing pool. */
    boolean tryTakeOnCredit(OwnCounts worker) {
        return worker.tryUseCredit() || (fits(takenHint(), creditCeiling()) && tryGrantCredit(worker)) || tryTake();
    }

    /** Takes a place for a caller that the guard lets through, unless the pool is full or closed. */
    boolean tryTakePastGuard() {
        return takeOne(CLOSED);
    }

    /** Takes a place even in a full pool, unless it is closed. */
    boolean tryTakeExtra() {
        return take(1, CLOSED, Long.MAX_VALUE);
    }

    /** Takes a place in any case, for a task that the pool has accepted before. */
    void force() {
        long unused = (long) CELL.getAndAdd(cells, TAKEN, 1L);
        if (givesCredit && !fits(takenHint(), size)) {
            revokeCredit();
        }
    }

    void guard() {
        bar(GUARDED);
    }

    void close() {
        bar(CLOSED);
    }

    boolean isClosed() {
        return ((long) CELL.getVolatile(cells, TAKEN) & CLOSED) != 0;
    }

    /** Returns how many places tasks have ever taken. */
    long taken() {
        return givesCredit ? takenLessCredit() : takenHint();
    }

    /** As {@link #taken}, but counting unused credit too, and so never locking. */
    long takenHint() {
        return (long) CELL.getVolatile(cells, TAKEN) & COUNT;
    }

    /** Returns how many places are held: never fewer than at the time of the return, and exact in a quiet pool. */
    long held() {
        long freed = tally.freed();
        return Math.max(0, taken() - freed);
    }

    /** Returns whether as many places as the size and {@code extra} more are held. */
    boolean isFull(long extra) {
        return !fits(takenHint(), size + extra) && !(givesCredit && fits(takenLessCredit(), size + extra));
    }

    /** Returns whether the pool is full, and neither guarded nor closed. */
    boolean isFullAndOpen() {
        return ((long) CELL.getVolatile(cells, TAKEN) & ~COUNT) == 0 && isFull(0);
    }

    private boolean takeOne(long bars) {
        return take(1, bars, size) || (givesCredit && takeAfterRevoking(bars));
    }

    private boolean take(int count, long bars, long most) {
        while (true) {
            long word = (long) CELL.getVolatile(cells, TAKEN);
            if ((word & bars) != 0 || !fits(word & COUNT, most)) {
                return false;
            }
            if (CELL.compareAndSet(cells, TAKEN, word, word + count)) {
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
        if (freed != (long) CELL.getOpaque(cells, FREED_AT_LEAST)) {
            CELL.setOpaque(cells, FREED_AT_LEAST, freed);
        }
        return taken - freed < most;
    }

    private long creditCeiling() {
        return size / 2 - CREDIT_BATCH;
    }

    /** Takes one place for now, and a batch for later. */
    private synchronized boolean tryGrantCredit(OwnCounts worker) {
        boolean granted = take(1 + CREDIT_BATCH, GUARDED | CLOSED, creditCeiling());
        if (granted) {
            worker.replaceCredit(CREDIT_BATCH);
        }
        return granted;
    }

    private synchronized boolean takeAfterRevoking(long bars) {
        revokeCredit();
        return take(1, bars, size);
    }

    private synchronized long takenLessCredit() {
        long credit = 0;
        for (OwnCounts worker : tally.lent()) {
            credit += worker.credit();
        }
        return takenHint() - credit;
    }

    /** Credit goes first: none may be used once the bar can be seen. */
    private synchronized void bar(long bit) {
        revokeCredit();
        long unused = (long) CELL.getAndBitwiseOr(cells, TAKEN, bit);
    }

    private synchronized void revokeCredit() {
        for (OwnCounts worker : tally.lent()) {
            if (worker.credit() > 0) {
                long unused = (long) CELL.getAndAdd(cells, TAKEN, -worker.replaceCredit(0));
            }
        }
    }

    private static long sizeOf(PoolSpec spec) {
        return spec.queueCapacity() == Integer.MAX_VALUE ? COUNT : (long) spec.maxThreads() + spec.queueCapacity();
    }
}
