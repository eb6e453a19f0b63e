package dev.bobbin.runtime.timer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A short buffer, in which long entries wait for their deadlines while they arrive in a burst.
 *
 * <p>Most such entries are cancelled within microseconds, and the timer's lock, the clock and the wheel are most of what
 * they cost. So in a burst they are only buffered, with their delays, by one compare-and-set; and cancelling one does nothing
 * here. Within a millisecond the buffer is closed, and those still wanted get their deadlines from one reading of the
 * clock. That reading is later than their arrival, so none fires early; and it is late by no more than a thousandth of
 * the delay, scheduling aside.
 *
 * <p>Slots are filled in order, and closing fills the next one with a seal, so an addition is either seen or fails. The
 * closer takes each entry off the buffer and re-checks whether it is wanted. A canceller makes it unwanted, and re-checks
 * whether it is still buffered.
 */
final class TimerWriteBuffer {
    /** The shortest delay that may wait here. */
    static final long MIN_DELAY_NANOS = 1_000_000_000;

    /** The longest that an entry waits here. */
    static final long WINDOW_NANOS = MIN_DELAY_NANOS / 1_000;

    /** Large, because the entries that are outstanding whenever a buffer closes have to go by the wheel. */
    static final int CAPACITY = 1_024;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

    /** The time by which to close this buffer. */
    final long closesAt;

    /** Each null, an entry, or this object as the seal. */
    private final @Nullable Object[] slots = new Object[CAPACITY];

    /** A hint: no slot before this one is empty. */
    private int filled;

    TimerWriteBuffer(long now) {
        closesAt = now + WINDOW_NANOS;
    }

    /** Returns false if the buffer is full or closed. Needs no lock. */
    boolean tryAdd(TimerEntry entry, long delayNanos) {
        entry.deadline = delayNanos;
        entry.bucket = TimerEntry.BUFFERED;
        for (int i = filled; i < CAPACITY; i++) {
            if (SLOT.compareAndSet(slots, i, (Object) null, (Object) entry)) {
                filled = i + 1;
                return true;
            }
            if (SLOT.getVolatile(slots, i) == this) {
                break;
            }
        }
        entry.bucket = TimerEntry.UNARMED;
        return false;
    }

    /** Closes the buffer. Called once, under the timer's lock. Returns how many entries it holds. */
    int seal() {
        int size = 0;
        while (size < CAPACITY
                && (SLOT.getVolatile(slots, size) != null
                        || !SLOT.compareAndSet(slots, size, (Object) null, (Object) this))) {
            size++;
        }
        return size;
    }

    /** Follows {@link #seal}, with a time read after it: gives the entries their deadlines, and arms those wanted. */
    void moveTo(TimerWheel wheel, long now) {
        for (int i = 0; i < CAPACITY && slots[i] instanceof TimerEntry entry; i++) {
            entry.deadline = Timer.after(now, entry.deadline);
            entry.bucket = TimerEntry.DROPPED;
        }
        // One fence serves the re-checks of all.
        VarHandle.fullFence();
        for (int i = 0; i < CAPACITY && slots[i] instanceof TimerEntry entry; i++) {
            if (entry.leaveBuffer()) {
                wheel.add(entry);
            }
        }
    }
}
