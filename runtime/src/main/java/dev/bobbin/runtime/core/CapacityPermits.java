package dev.bobbin.runtime.core;

import static dev.bobbin.runtime.thread.PaddedLongs.CELL;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.thread.PaddedLongs;
import dev.bobbin.runtime.thread.SpinWait;
import dev.bobbin.runtime.thread.StackGuard;
import dev.bobbin.runtime.worker.WorkerCounterSet;
import dev.bobbin.runtime.worker.WorkerCounters;

/**
 * A pool's exact capacity: permits taken, counted here, less permits released, counted in the {@link PoolCounters}.
 *
 * <p>A submitter reads the count taken, checks it against a lower bound of the count released, and advances it by
 * compare-and-set. So no more than the size are ever held, yet submitters and workers share no counter. It answers
 * "full" only from a sum of the counters made after that read, which proves that the pool was full at the time of the read.
 *
 * <p>The closed bit is in the same word, so a task has its permit before the pool is shut down, or sees that it is.
 *
 * <p>The workers of a work-stealing pool all submit at once, and would queue up for that one word. So while there is
 * plenty of room they prefetch permits in batches. Those are granted and revoked only under this object's monitor, and
 * all are revoked before the pool is called full, closed or resized, so nobody can tell that they exist.
 */
public final class CapacityPermits {
    private static final long CLOSED = 1L << 62;
    private static final long COUNT = (1L << 61) - 1;
    private static final int PREFETCH_BATCH = 256;

    private static final int TAKEN = PaddedLongs.FIRST;

    /** A hint: some earlier sum of the permits released. */
    private static final int RELEASED_AT_LEAST = PaddedLongs.FIRST + 1;

    private final long[] cells = PaddedLongs.groups(1);
    private final PoolCounters counters;
    private final WorkerCounterSet workers;
    private final boolean prefetches;
    private volatile long size;

    public CapacityPermits(PoolSpec spec, PoolCounters counters, WorkerCounterSet workers) {
        this.counters = counters;
        this.workers = workers;
        this.prefetches = spec.queueOrder() == QueueOrder.WORK_STEALING;
        this.size = sizeOf(spec);
    }

    public synchronized void resize(PoolSpec spec) {
        size = sizeOf(spec);
        revokePrefetched();
    }

    /** Takes a permit, unless the pool is closed, or its size and {@code extra} more are held. If it throws, it has not. */
    public boolean tryTake(long extra) {
        return take(1, size + extra) || (prefetches && takeAfterRevoking(extra));
    }

    /** As {@link #tryTake}, for a worker of a work-stealing pool. */
    public boolean tryTakePrefetching(WorkerCounters worker) {
        return worker.tryUsePrefetched() || (fits(takenHint(), prefetchCeiling()) && tryPrefetch(worker)) || tryTake(0);
    }

    /** Takes a permit in any case, for a task that the pool has accepted before. */
    public void force() {
        long unused = (long) CELL.getAndAdd(cells, TAKEN, 1L);
        if (prefetches && !fits(takenHint(), size)) {
            revokePrefetched();
        }
    }

    /** The prefetched permits go first: none may be used once the bit can be seen. */
    public synchronized void close() {
        revokePrefetched();
        long unused = (long) CELL.getAndBitwiseOr(cells, TAKEN, CLOSED);
    }

    public boolean isClosed() {
        return ((long) CELL.getVolatile(cells, TAKEN) & CLOSED) != 0;
    }

    /** Returns how many permits have ever been taken. */
    long taken() {
        return prefetches ? takenLessPrefetched() : takenHint();
    }

    /** As {@link #taken}, but counting unused prefetched ones too, and so never locking. */
    long takenHint() {
        return (long) CELL.getVolatile(cells, TAKEN) & COUNT;
    }

    /** Returns how many permits are held: never fewer than at any time during the call, and exact in a quiet pool. */
    public long held() {
        long released = counters.released();
        return Math.max(0, taken() - released);
    }

    /** Returns whether as many permits as the size and {@code extra} more are held. */
    public boolean isFull(long extra) {
        return !fits(takenHint(), size + extra) && !(prefetches && fits(takenLessPrefetched(), size + extra));
    }

    private boolean take(int count, long most) {
        while (true) {
            long word = (long) CELL.getVolatile(cells, TAKEN);
            if ((word & CLOSED) != 0 || !fits(word, most)) {
                return false;
            }
            if (CELL.compareAndSet(cells, TAKEN, word, word + count)) {
                return true;
            }
            SpinWait.afterCollision();
        }
    }

    private boolean fits(long taken, long most) {
        if (taken - (long) CELL.getOpaque(cells, RELEASED_AT_LEAST) < most) {
            return true;
        }
        long released = counters.released();
        if (released != (long) CELL.getOpaque(cells, RELEASED_AT_LEAST)) {
            CELL.setOpaque(cells, RELEASED_AT_LEAST, released);
        }
        return taken - released < most;
    }

    private long prefetchCeiling() {
        return size / 2 - PREFETCH_BATCH;
    }

    /** Takes one permit for now, and a batch for later. */
    private synchronized boolean tryPrefetch(WorkerCounters worker) {
        StackGuard.checkShallow();
        boolean granted = take(1 + PREFETCH_BATCH, prefetchCeiling());
        if (granted) {
            worker.replacePrefetched(PREFETCH_BATCH);
        }
        return granted;
    }

    private synchronized boolean takeAfterRevoking(long extra) {
        revokePrefetched();
        return take(1, size + extra);
    }

    private synchronized long takenLessPrefetched() {
        long prefetched = 0;
        for (WorkerCounters worker : workers.all()) {
            prefetched += worker.prefetched();
        }
        return takenHint() - prefetched;
    }

    private synchronized void revokePrefetched() {
        for (WorkerCounters worker : workers.all()) {
            if (worker.prefetched() > 0) {
                StackGuard.checkShallow();
                long unused = (long) CELL.getAndAdd(cells, TAKEN, -worker.replacePrefetched(0));
            }
        }
    }

    private static long sizeOf(PoolSpec spec) {
        return spec.queueCapacity() == Integer.MAX_VALUE ? COUNT : (long) spec.maxThreads() + spec.queueCapacity();
    }
}
