package dev.bobbin.runtime.timer;

import org.jspecify.annotations.Nullable;

/** Something to do at a time. It is its own node in the {@link Wheel}; the fields belong to the timer's lock. */
public abstract class Timeout {
    static final int UNARMED = -1;

    /** This and the values below it stand for positions in the {@link Intake}. */
    static final int FIRST_LISTED = -2;

    /** While in the intake, the delay instead. */
    long deadline;

    int bucket = UNARMED;

    @Nullable
    Timeout previous;

    @Nullable
    Timeout next;

    final boolean isListed() {
        return bucket <= FIRST_LISTED;
    }

    /** Returns the deadline of a timeout that has fired, or was armed with one. See {@link Timer#deadlineOf}. */
    public final long deadline() {
        return deadline;
    }

    /** Called on the timer's thread, which must not run users' code or wait. It may overlap with a late disarm. */
    protected abstract void fire();
}
