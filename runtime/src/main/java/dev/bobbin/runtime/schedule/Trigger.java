package dev.bobbin.runtime.schedule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When the runs of a periodic job fall due, in the timer's nanoseconds. Called by one thread at a time. */
public interface Trigger {
    /** Returns the timing in words. Any thread may call this. */
    String describe();

    /** Returns when the first run is due. */
    long first(long now);

    /** Returns when the next run is due, given that the one due at {@code due} started at {@code started} and has ended. */
    long next(long due, long started, long now);

    /**
     * Called on the timer's thread when a run's time has come. A trigger that follows the wall clock returns a later
     * time, at which it is asked again, if that clock says it is too early.
     */
    default long confirm(long now) {
        return now;
    }

    /** Returns the time of the armed run, if it is one of the wall clock. */
    default @Nullable Instant wallTime() {
        return null;
    }

    /** Returns when the run is really due that is armed for {@code deadline}. */
    default long dueAt(long deadline, long now) {
        return deadline;
    }
}
