package dev.bobbin.snapshot;

import java.time.Duration;

/**
 * Totals that are estimated from a sample: every call while there are few, and a random part when there are many. Divide
 * the rise of a total between two snapshots by the rise of the count, for the mean in between.
 */
public interface Timings {
    /** How many bodies the sample stands for. */
    long count();

    /** The time from their calls to their starts, in all. */
    Duration waited();

    /** The time that they ran, in all. */
    Duration ran();
}
