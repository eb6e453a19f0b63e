package dev.bobbin.runtime.queue;

import static dev.bobbin.runtime.thread.PaddedLongs.CELL;

import dev.bobbin.runtime.thread.PaddedLongs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A fixed ring that its owner uses as a stack, while any thread may steal its oldest task.
 *
 * <p>Tasks lie from index {@code OLDEST} up to, not including, {@code END}. Thieves advance the first by
 * compare-and-set; only the owner writes the second. To pop, the owner lowers the end and re-checks the oldest index,
 * while a thief reads them in the other order. So they can only meet at the last task, and there the owner joins the
 * compare-and-set.
 *
 * <p>A thief does not clear its slot: one {@code Runnable} can be in the ring twice, so it might clear a later lap's.
 * The owner clears stolen slots when it finds the ring empty.
 */
public final class WorkDeque {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final int OLDEST = PaddedLongs.FIRST;
    private static final int END = PaddedLongs.FIRST + PaddedLongs.STRIDE;

    /** The owner's own: no slot below this index holds a stolen task. */
    private static final int CLEARED = END + 1;

    private static final int PUSHES = END + 2;
    private static final int PUSHES_PER_RING = 4_096;

    private final long[] cells = PaddedLongs.groups(2);
    private final int capacity;

    /** Replaced now and then while empty, because storing a task in an old array costs a fence. Thieves read it last. */
    private Object[] ring;

    private volatile long stampedIndex = -1;
    private int stampedAt;

    /** Creates a deque whose capacity is a power of two. */
    public WorkDeque(int capacity) {
        this.capacity = capacity;
        ring = new Object[capacity];
    }

    /** For the owner. Returns false if the ring is full. */
    public boolean push(Object task) {
        long end = (long) CELL.getOpaque(cells, END);
        if (end - (long) CELL.getVolatile(cells, OLDEST) >= capacity) {
            return false;
        }
        cells[PUSHES]++;
        SLOT.setOpaque(ring, slot(end), task);
        CELL.setVolatile(cells, END, end + 1);
        return true;
    }

    /** For the owner. Takes the newest task. */
    public @Nullable Object pop() {
        long last = (long) CELL.getOpaque(cells, END) - 1;
        if (last < (long) CELL.getVolatile(cells, OLDEST)) {
            clearStolen(last + 1);
            return null;
        }
        CELL.setVolatile(cells, END, last);
        long oldest = (long) CELL.getVolatile(cells, OLDEST);
        Object task = ring[slot(last)];
        if (oldest < last) {
            SLOT.setOpaque(ring, slot(last), (Object) null);
            return task;
        }
        boolean won = oldest == last && CELL.compareAndSet(cells, OLDEST, last, last + 1);
        CELL.setVolatile(cells, END, last + 1);
        clearStolen(last + 1);
        return won ? task : null;
    }

    /** For the owner. Returns the task that {@link #pop} would take, if no thief gets it first. */
    public @Nullable Object newest() {
        return ring[slot((long) CELL.getOpaque(cells, END) - 1)];
    }

    /** For the owner. */
    boolean contains(Object task) {
        long oldest = (long) CELL.getVolatile(cells, OLDEST);
        for (long i = (long) CELL.getOpaque(cells, END) - 1; i >= oldest; i--) {
            if (ring[slot(i)] == task) {
                return true;
            }
        }
        return false;
    }

    /** Takes the oldest task. Returns null if there is none, or {@code gate} is closed. */
    public @Nullable Object steal(@Nullable PauseGate gate) {
        while (true) {
            long oldest = (long) CELL.getVolatile(cells, OLDEST);
            if (oldest >= (long) CELL.getVolatile(cells, END) || (gate != null && gate.isClosed())) {
                return null;
            }
            Object task = SLOT.getAcquire(ring, slot(oldest));
            if (CELL.compareAndSet(cells, OLDEST, oldest, oldest + 1)) {
                return task;
            }
        }
    }

    public boolean isEmpty() {
        return (long) CELL.getVolatile(cells, OLDEST) >= (long) CELL.getVolatile(cells, END);
    }

    /** Only the oldest task gets a time: the others come and go at the owner's end. */
    void stamp(int now) {
        long oldest = isEmpty() ? -1 : (long) CELL.getVolatile(cells, OLDEST);
        if (oldest != stampedIndex) {
            stampedAt = now;
            stampedIndex = oldest;
        }
    }

    void peek(int most, int now, ObjIntConsumer<Object> visit) {
        long oldest = (long) CELL.getVolatile(cells, OLDEST);
        long end = (long) CELL.getVolatile(cells, END);
        int left = most;
        for (long i = oldest; i < end && left > 0; i++) {
            Object task = SLOT.getAcquire(ring, slot(i));
            if (task != null && !FifoQueue.isTombstone(task)) {
                visit.accept(task, i == stampedIndex ? stampedAt : now);
                left--;
            }
        }
    }

    /** Called when the ring is empty, with both indexes at {@code end}. */
    private void clearStolen(long end) {
        if (cells[PUSHES] >= PUSHES_PER_RING) {
            cells[PUSHES] = 0;
            renewRing();
        }
        for (long i = Math.max(cells[CLEARED], end - capacity); i < end; i++) {
            SLOT.setOpaque(ring, slot(i), (Object) null);
        }
        if (cells[CLEARED] != end) {
            cells[CLEARED] = end;
        }
    }

    private void renewRing() {
        try {
            Object[] fresh = new Object[capacity];
            VarHandle.storeStoreFence();
            ring = fresh;
        } catch (OutOfMemoryError e) {
            // The old one is only slower, and a task that has been popped must not be lost.
        }
    }

    private int slot(long index) {
        return (int) index & (capacity - 1);
    }
}
