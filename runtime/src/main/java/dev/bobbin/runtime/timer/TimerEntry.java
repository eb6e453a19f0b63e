package dev.bobbin.runtime.timer;

import dev.bobbin.runtime.thread.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Something to do at a time. It is its own node in the {@link TimerWheel}; the fields belong to the timer's lock. */
public abstract class TimerEntry {
    // The values of bucket that are none of the wheel's.
    static final short UNARMED = -1;
    static final short BUFFERED = -2;

    /** It was no longer wanted when it left the {@link TimerWriteBuffer}. */
    static final short DROPPED = -3;

    private static final VarHandle BUCKET =
            Handles.field(MethodHandles.lookup(), TimerEntry.class, "bucket", short.class);

    /** While in the buffer, the delay instead. */
    long deadline;

    short bucket = UNARMED;

    @Nullable
    TimerEntry previous;

    @Nullable
    TimerEntry next;

    /**
     * Returns whether this entry is in the buffer, and so needs no disarming. The caller has just made {@link
     * #leaveBuffer} answer no, by a compare-and-set.
     */
    public final boolean isBuffered() {
        return (short) BUCKET.getVolatile(this) == BUFFERED;
    }

    /** Called under the timer's lock. */
    protected final boolean isInWheel() {
        return bucket >= 0;
    }

    /** Returns the deadline of an entry that has fired, or was armed with one. See {@link Timer#deadlineOf}. */
    public final long deadline() {
        return deadline;
    }

    /** Called on the timer's thread, which must not run users' code or wait. It may overlap with a late disarm. If it throws, it is called again. */
    protected abstract void fire();

    /**
     * Returns whether this entry may wait in the buffer. It is asked without the lock, but sees all that was done under
     * the lock before the buffer opened.
     */
    protected boolean mayBeBuffered() {
        return true;
    }

    /** Called under the timer's lock, as the buffer closes. Returns whether this entry is still wanted. */
    protected boolean leaveBuffer() {
        return true;
    }
}
