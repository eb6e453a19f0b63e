package dev.bobbin.runtime.core;

import dev.bobbin.runtime.task.JoinSupport;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;

/** What runs tasks and lets time pass: threads and the system's clock, or a test. */
public interface ExecutionMode {
    /** Returns whether a task can run beside its caller, so that there is a point in blocking or in starting a thread. */
    boolean hasThreads();

    Timer timer();

    /** Returns the clock that cron schedules read. */
    Clock wallClock();

    /** Returns how to wait for the futures of a pool whose threads would wait by {@code spin}. */
    JoinSupport joinSupport(JoinSupport spin);

    /** Called where a worker would be woken or started. Returns true if this mode sees to the tasks itself. */
    boolean takeOverWork();

    /**
     * One round of waiting for pools to fall quiet, until the timer's clock says {@code until} at the latest.
     *
     * @param timePasses whether a clock that does not move by itself should be moved
     * @return false if waiting longer would change nothing
     */
    boolean awaitProgress(long pauseNanos, long until, boolean timePasses);
}
