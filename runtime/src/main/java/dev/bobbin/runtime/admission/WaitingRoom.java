package dev.bobbin.runtime.admission;

import dev.bobbin.runtime.task.Task;
import java.util.List;

/** Holds calls back to do their work together, and keeps its own list of them. */
public interface WaitingRoom {
    /** Adds the calls whose work has not started. */
    void addWaitingCalls(List<Task<?>> calls);

    /** Counts the calls that have no result yet, and offers the oldest. */
    void survey(WaitCensus census);

    /** Called when the pool has begun to drain, after which no call should wait for others to join it. */
    void sendWhatIsDue();
}
