package dev.bobbin.runtime.timer;

import org.jspecify.annotations.Nullable;

/** Something to do at a time. It is its own node in the {@link Wheel}; the fields belong to the timer's lock. */
public abstract class Timeout {
    static final int UNARMED = -1;

    long deadline;
    int bucket = UNARMED;

    @Nullable
    Timeout previous;

    @Nullable
    Timeout next;

    /** Returns the time for which this was last armed. */
    public final long deadline() {
        return deadline;
    }

    /** Called on the timer's thread, which must not run users' code or wait. It may overlap with a late disarm. */
    protected abstract void fire();
}
