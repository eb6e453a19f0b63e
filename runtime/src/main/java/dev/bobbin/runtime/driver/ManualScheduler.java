package dev.bobbin.runtime.driver;

import dev.bobbin.pool.FailureHandler;
import dev.bobbin.pool.PoolSpec;
import java.time.Clock;
import java.util.concurrent.Future;

/**
 * Stands in for threads and time. A Bobbin that is given one, as a customizer, starts no worker, timer or housekeeper thread and has no exit hook:
 * tasks run, and timers fire, only when this says so through its {@link Controls}.
 */
public interface ManualScheduler {
    /** Called once, as the Bobbin is built. */
    void attach(Controls controls);

    /** Returns the nanoseconds since the Bobbin was built. Never decreases. */
    long nanoTime();

    /** Returns the wall clock that cron schedules read. */
    Clock wallClock();

    /** Returns the spec of a pool that was asked for but never defined. */
    PoolSpec undefinedPool(String name);

    /** Called where a worker would be woken: some task may start. */
    void workArrived();

    /** Called where a thread would wait for {@code future}. It blocks if that is still not done. */
    void beforeWaiting(Future<?> future);

    /** Called after {@link #beforeWaiting} if the wait has no time limit. What this throws goes to the waiter. */
    default void awaitUntimed(Future<?> future) {}

    /** Called while a close waits, and nothing but a timer can happen. Returns whether it has moved the clock that far. */
    default boolean passTimeTo(long nanos) {
        return false;
    }

    /** What a scheduler can make the pools do, on the calling thread. */
    interface Controls {
        /** Runs one waiting task. Returns false if none may start. */
        boolean runNextTask();

        /** Runs the waiting tasks that {@code future} follows from, as far as they may start. */
        void runTasksBehind(Future<?> future);

        /**
         * Fires the timers that are due, and fails the calls that have timed out. Returns when to call again, or {@code
         * Long.MAX_VALUE} if none is armed.
         */
        long fireDueTimers();

        /** Reports the failed futures that nobody has read so far. */
        void reportUnread();

        /** Shows a handler each failure that ends up in the log, such as that of another handler. */
        void copyLoggedFailuresTo(FailureHandler handler);
    }
}
