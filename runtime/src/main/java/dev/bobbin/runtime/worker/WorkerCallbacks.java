package dev.bobbin.runtime.worker;

/** The pool, as its workers see it. */
public interface WorkerCallbacks {
    /** Returns how many tasks are waiting or running. */
    long permitsHeld();

    /** Called after a worker has released a permit through its {@link WorkerCounters}. */
    void permitReleased();

    /** Notes that a task is about to run while its entry is still in the queue. */
    void onTombstone();

    /** Called after a worker has exited, or could not be started: it may have been the last. */
    void workerExited();

    /** Called where a worker would be woken or started. Returns true if the tasks are run in some other way. */
    boolean runWithoutWorkers();
}
