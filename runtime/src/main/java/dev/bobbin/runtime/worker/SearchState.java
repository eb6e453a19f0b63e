package dev.bobbin.runtime.worker;

import static dev.bobbin.runtime.thread.PaddedLongs.CELL;

import dev.bobbin.runtime.thread.PaddedLongs;
import dev.bobbin.runtime.thread.SpinBudget;

/**
 * Counts the searching workers: those that are going to look at the queue, and so spare submitters a wake-up. Whoever
 * stops searching re-checks the queue afterwards. The counts are on separate cache lines, and submitters read the
 * steadier one first.
 */
final class SearchState {
    /** The workers that are being woken or started, and the one on standby. */
    private static final int WAKING = PaddedLongs.FIRST;

    /** A hint: when a worker that is being woken last had a chance of a processor, by {@link System#nanoTime}. */
    private static final int LAST_CHANCE = PaddedLongs.FIRST + 1;

    /** 1 while a worker spins on the queue. */
    private static final int SPINNING = PaddedLongs.FIRST + PaddedLongs.STRIDE;

    /** If so many get no processor, there is none. Waking more would only keep them from retiring. */
    private static final int MAX_OVERDUE = 8;

    private final long[] cells = PaddedLongs.groups(2);

    boolean anySearching() {
        return anyWaking() || isSpinning();
    }

    boolean anyWaking() {
        return (long) CELL.getVolatile(cells, WAKING) != 0;
    }

    void startWaking() {
        addWaking(1);
    }

    void stopWaking() {
        addWaking(-1);
    }

    /** Called when a worker is about to be unparked, or a thread is about to leave its processor to one. */
    void noteChance() {
        cells[LAST_CHANCE] = System.nanoTime();
    }

    /** Returns whether the workers that are being woken should be running by now, and another might do better. */
    boolean isOverdue() {
        return cells[WAKING] < MAX_OVERDUE && System.nanoTime() - cells[LAST_CHANCE] > SpinBudget.SPIN_NANOS;
    }

    boolean isSpinning() {
        return (long) CELL.getVolatile(cells, SPINNING) != 0;
    }

    boolean tryStartSpinning() {
        return CELL.compareAndSet(cells, SPINNING, 0L, 1L);
    }

    void stopSpinning() {
        CELL.setVolatile(cells, SPINNING, 0L);
    }

    /** One call site for both, which is therefore linked before a start can fail for want of memory or stack. */
    private void addWaking(long change) {
        long unused = (long) CELL.getAndAdd(cells, WAKING, change);
    }
}
