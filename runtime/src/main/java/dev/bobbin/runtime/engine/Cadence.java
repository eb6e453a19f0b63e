package dev.bobbin.runtime.engine;

/** When the runs of a periodic job fall due, in the timer's nanoseconds. Called by one thread at a time. */
public interface Cadence {
    /** Returns when the first run is due. */
    long first(long now);

    /** Returns when the next run is due, given that the one due at {@code due} started at {@code started} and has ended. */
    long next(long due, long started, long now);

    /**
     * Called on the timer's thread when a run's time has come. A cadence that follows the wall clock returns a later
     * time, at which it is asked again, if that clock says it is too early.
     */
    default long confirm(long now) {
        return now;
    }
}
