package dev.bobbin.runtime.task;

import java.util.concurrent.Future;

/** What a thread does before it blocks on one of a pool's futures. */
public interface JoinSupport {
    /** Waits for a moment, if that is likely to spare the thread from blocking. */
    void awaitBriefly(Future<?> future);

    /** Called when the wait of another pool's worker depends on a task in this pool's queue. */
    default void awaitedFromOtherPool(Wait waiting, Task<?> queued) {}

    /** Called last, before a wait without a time limit. What this throws goes to the waiter. */
    default void beforeUntimedWait(Future<?> future) {}
}
