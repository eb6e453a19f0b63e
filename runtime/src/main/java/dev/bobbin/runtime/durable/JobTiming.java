package dev.bobbin.runtime.durable;

import java.time.Duration;
import java.time.Instant;

/** When a durable job is due, by the wall clock. Every answer follows the settings now in force. */
public interface JobTiming {
    /** Returns a text that changes whenever the ticks do, and is the same on nodes that agree on them. */
    String describe();

    boolean isEnabled();

    /** Returns the time after the schedule's start for which this node leaves the job alone. */
    Duration initialDelay();

    /** Returns the first tick of a job that has had none. */
    Instant first(Instant now);

    /** Returns the tick that follows a run. One run stands for all the ticks up to its start. */
    Instant next(Instant due, Instant started, Instant ended);
}
