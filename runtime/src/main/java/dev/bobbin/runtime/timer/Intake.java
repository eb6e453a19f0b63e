package dev.bobbin.runtime.timer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A short list, in which long timeouts wait for their deadlines while they arrive in a rush.
 *
 * <p>Most such timeouts are cancelled within microseconds, and the timer's lock, the clock and the wheel are most of what
 * they cost. So in a rush they are only listed, with their delays, by one compare-and-set; and cancelling one does nothing
 * here. Within a millisecond the list is closed, and those still wanted get their deadlines from one reading of the
 * clock. That reading is later than their arrival, so none fires early; and it is late by no more than a thousandth of
 * the delay, scheduling aside.
 *
 * <p>Slots are filled in order, and closing fills the next one with a seal, so an addition is either seen or fails. The
 * closer takes each timeout off the list and re-checks whether it is wanted. A canceller makes it unwanted, and re-checks
 * whether it is still listed.
 */
final class Intake {
    /** The shortest delay that may wait here. */
    static final long SHORTEST_DELAY_NANOS = 1_000_000_000;

    /** The longest that a timeout waits here. */
    static final long WINDOW_NANOS = SHORTEST_DELAY_NANOS / 1_000;

    /** Large, because the timeouts that are outstanding whenever a list closes have to go by the wheel. */
    static final int CAPACITY = 1_024;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);

    /** The time by which to close this list. */
    final long closesAt;

    /** Each null, a timeout, or this object as the seal. */
    private final @Nullable Object[] slots = new Object[CAPACITY];

    /** A hint: no slot before this one is empty. */
    private int filled;

    Intake(long now) {
        closesAt = now + WINDOW_NANOS;
    }

    /** Returns false if the list is full or closed. Needs no lock. */
    boolean tryAdd(Timeout timeout, long delayNanos) {
        timeout.deadline = delayNanos;
        timeout.bucket = Timeout.LISTED;
        for (int i = filled; i < CAPACITY; i++) {
            if (SLOT.compareAndSet(slots, i, (Object) null, (Object) timeout)) {
                filled = i + 1;
                return true;
            }
            if (SLOT.getVolatile(slots, i) == this) {
                break;
            }
        }
        timeout.bucket = Timeout.UNARMED;
        return false;
    }

    /** Closes the list. Called once, under the timer's lock. Returns how many timeouts it holds. */
    int seal() {
        int size = 0;
        while (size < CAPACITY
                && (SLOT.getVolatile(slots, size) != null
                        || !SLOT.compareAndSet(slots, size, (Object) null, (Object) this))) {
            size++;
        }
        return size;
    }

    /** Follows {@link #seal}, with a time read after it: gives the timeouts their deadlines, and arms those wanted. */
    void moveTo(Wheel wheel, long now) {
        for (int i = 0; i < CAPACITY && slots[i] instanceof Timeout timeout; i++) {
            timeout.deadline = Timer.after(now, timeout.deadline);
            timeout.bucket = Timeout.DROPPED;
        }
        // One fence serves the re-checks of all.
        VarHandle.fullFence();
        for (int i = 0; i < CAPACITY && slots[i] instanceof Timeout timeout; i++) {
            if (timeout.leaveIntake()) {
                wheel.add(timeout);
            }
        }
    }
}
