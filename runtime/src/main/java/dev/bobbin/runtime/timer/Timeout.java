package dev.bobbin.runtime.timer;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Something to do at a time. It is its own node in the {@link Wheel}; the fields belong to the timer's lock. */
public abstract class Timeout {
    // The values of bucket that are none of the wheel's.
    static final int UNARMED = -1;
    static final int LISTED = -2;

    /** It was no longer wanted when it left the {@link Intake}. */
    static final int DROPPED = -3;

    private static final VarHandle BUCKET = ConstantBootstraps.fieldVarHandle(
            MethodHandles.lookup(), "bucket", VarHandle.class, Timeout.class, int.class);

    /** While in the intake, the delay instead. */
    long deadline;

    int bucket = UNARMED;

    @Nullable
    Timeout previous;

    @Nullable
    Timeout next;

    /**
     * Returns whether this timeout is in the intake, and so needs no disarming. The caller has just made {@link
     * #leaveIntake} answer no, by a compare-and-set.
     */
    public final boolean isListed() {
        return (int) BUCKET.getVolatile(this) == LISTED;
    }

    /** Returns the deadline of a timeout that has fired, or was armed with one. See {@link Timer#deadlineOf}. */
    public final long deadline() {
        return deadline;
    }

    /** Called on the timer's thread, which must not run users' code or wait. It may overlap with a late disarm. */
    protected abstract void fire();

    /**
     * Returns whether this timeout may wait in the intake. It is asked without the lock, but sees all that was done under
     * the lock before the intake opened.
     */
    protected boolean mayEnterIntake() {
        return true;
    }

    /** Called under the timer's lock, as the intake closes. Returns whether this timeout is still wanted. */
    protected boolean leaveIntake() {
        return true;
    }
}
