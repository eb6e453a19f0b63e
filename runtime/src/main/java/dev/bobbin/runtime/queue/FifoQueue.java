package dev.bobbin.runtime.queue;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.thread.Handles;
import dev.bobbin.runtime.thread.SpinWait;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A lock-free FIFO: a chain of array segments, so that memory follows the backlog.
 *
 * <p>Each slot goes from null to a task to taken, once, and those are the only steps that count. Filling is a
 * compare-and-set, and so is taking an unwrapped {@code Runnable}. A {@link Task} is taken by a plain write, since the
 * compare-and-set that starts it settles any tie. Slots are filled in order, so the first null ends the queue, and the
 * first task is its head. The cursors are hints that save searching for those two: a stale one is too low, never too
 * high. A taken slot holds its own segment, which the collector's write barrier can ignore.
 *
 * <p>A segment that the head has left links to itself. Otherwise one that had reached the old generation would keep
 * all its successors alive. A thread that finds such a link starts again from the head.
 */
public final class FifoQueue implements TaskQueue {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle CURSOR = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle HEAD = Handles.field(MethodHandles.lookup(), FifoQueue.class, "head", Segment.class);
    private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), Segment.class, "next", Segment.class);

    private static final int SEGMENT_SLOTS = 512;

    // A cache line apart from each other and from their neighbours: adders write one, takers the other.
    private static final int FILL = 16;
    private static final int TAKE = 32;
    private static final int CURSORS = 48;

    private final PauseGate gate;
    private final int segmentSlots;
    private volatile Segment head;

    /** A hint: the last segment, or one that leads to it. */
    private volatile Segment tail;

    public FifoQueue(PauseGate gate) {
        this(gate, SEGMENT_SLOTS);
    }

    /** Short segments let a model checker reach the steps between them. */
    public FifoQueue(PauseGate gate, int segmentSlots) {
        this.gate = gate;
        this.segmentSlots = segmentSlots;
        Segment first = new Segment(segmentSlots);
        head = first;
        tail = first;
    }

    @Override
    public void add(Object task) {
        for (Segment segment = tail; ; segment = extend(segment)) {
            Object[] slots = segment.slots;
            int i = segment.cursor(FILL);
            while (i < slots.length) {
                if (SLOT.compareAndSet(slots, i, (Object) null, task)) {
                    // No call, which could overflow the stack: an addition that throws has not happened.
                    segment.cursors[FILL] = i + 1;
                    return;
                }
                do {
                    i++;
                } while (i < slots.length && SLOT.getVolatile(slots, i) != null);
            }
        }
    }

    @Override
    public @Nullable Object poll() {
        return take(true);
    }

    @Override
    public @Nullable Object pollPastGate() {
        return take(false);
    }

    @Override
    public boolean isEmpty() {
        for (Segment segment = head; segment != null; segment = leave(segment)) {
            Object[] slots = segment.slots;
            for (int i = segment.cursor(TAKE); i < slots.length; i++) {
                Object task = SLOT.getVolatile(slots, i);
                if (task != segment) {
                    return task == null;
                }
            }
        }
        return true;
    }

    @Override
    public int sweep() {
        int kept = 0;
        Segment previous = null;
        for (Segment segment = head; segment != null; ) {
            boolean spent = takeTombstones(segment);
            Segment next = segment.next;
            if (next == segment) {
                break;
            }
            // The segment keeps its own link, so a thread that is in it finds its way on.
            if (!spent || next == null || previous == null || !NEXT.compareAndSet(previous, segment, next)) {
                previous = segment;
                kept += segmentSlots;
            }
            segment = next;
        }
        return kept;
    }

    @Override
    public void stamp(int now) {
        for (Segment segment = head; segment != null; segment = segment.successor()) {
            int from = segment.stamped;
            int to = segment.cursor(FILL);
            if (to > Math.max(from, segment.cursor(TAKE))) {
                int[] times = segment.times != null ? segment.times : new int[segmentSlots];
                Arrays.fill(times, from, to, now);
                segment.times = times;
                segment.stamped = to;
            }
        }
    }

    @Override
    public void peek(int most, int now, ObjIntConsumer<Object> visit) {
        int left = most;
        for (Segment segment = head; segment != null && left > 0; segment = segment.successor()) {
            for (int i = segment.cursor(TAKE); i < segmentSlots && left > 0; i++) {
                Object task = SLOT.getVolatile(segment.slots, i);
                if (task != null && task != segment && !isTombstone(task)) {
                    visit.accept(task, i < segment.stamped ? requireNonNull(segment.times)[i] : now);
                    left--;
                }
            }
        }
    }

    static boolean isTombstone(Object entry) {
        return entry instanceof Task<?> task && task.hasLeftQueue();
    }

    private @Nullable Object take(boolean gated) {
        for (Segment segment = head; segment != null; segment = leave(segment)) {
            Object[] slots = segment.slots;
            for (int i = segment.cursor(TAKE); i < slots.length; i++) {
                Object task = SLOT.getVolatile(slots, i);
                if (task == segment) {
                    continue;
                }
                if (task == null || (gated && gate.isClosed())) {
                    return null;
                }
                if (task instanceof Task<?> waiting) {
                    SLOT.setOpaque(slots, i, (Object) segment);
                    segment.advance(TAKE, i + 1);
                    if (waiting.hasLeftQueue()) {
                        continue;
                    }
                    return task;
                }
                if (SLOT.compareAndSet(slots, i, task, (Object) segment)) {
                    segment.advance(TAKE, i + 1);
                    return task;
                }
                SpinWait.afterCollision();
                i = Math.max(i, segment.cursor(TAKE) - 1);
            }
        }
        return null;
    }

    /** Returns a segment that comes after a full one, adding it if need be. */
    private Segment extend(Segment full) {
        Segment next = full.next;
        if (next == null) {
            Segment fresh = new Segment(segmentSlots);
            Segment rival = (Segment) NEXT.compareAndExchange(full, (Segment) null, fresh);
            next = rival == null ? fresh : rival;
        }
        if (next == full) {
            next = head;
        }
        tail = next;
        return next;
    }

    /** Moves the head past a segment whose slots are all taken. Returns the head, or null if there is no other. */
    private @Nullable Segment leave(Segment spent) {
        Segment next = spent.next;
        if (next == null) {
            return null;
        }
        if (next != spent && HEAD.compareAndSet(this, spent, next)) {
            spent.next = spent;
        }
        return head;
    }

    /** Returns whether every slot of the segment is now taken. */
    private static boolean takeTombstones(Segment segment) {
        boolean spent = true;
        for (int i = segment.cursor(TAKE); i < segment.slots.length; i++) {
            Object task = SLOT.getVolatile(segment.slots, i);
            if (task == null) {
                return false;
            }
            if (isTombstone(task)) {
                SLOT.setVolatile(segment.slots, i, (Object) segment);
            } else if (task != segment) {
                spent = false;
            }
        }
        return spent;
    }

    private static final class Segment {
        final Object[] slots;
        final int[] cursors = new int[CURSORS];
        volatile @Nullable Segment next;

        /** When the housekeeper first saw each of the first {@link #stamped} slots filled. */
        int @Nullable [] times;

        volatile int stamped;

        Segment(int size) {
            slots = new Object[size];
        }

        /** For those who only look, and give up if the head overtakes them. */
        @Nullable
        Segment successor() {
            Segment after = next;
            return after == this ? null : after;
        }

        int cursor(int which) {
            return (int) CURSOR.getOpaque(cursors, which);
        }

        void advance(int which, int to) {
            CURSOR.setOpaque(cursors, which, to);
        }
    }
}
