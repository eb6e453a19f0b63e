package dev.bobbin.runtime.worker;

import dev.bobbin.runtime.task.OwnCounts;
import dev.bobbin.runtime.task.Owner;

/** The pool, as its workers see it. */
public interface Employer extends Owner {
    /** Returns how many tasks are waiting or running. */
    long placesHeld();

    /** Returns how many bodies the workers have got through. Tasks cancelled or discarded are no progress. */
    long bodiesEnded();

    /** Returns counts for one worker to write, until it gives them back. */
    OwnCounts lendCounts();

    void takeBack(OwnCounts counts);

    /** Notes that a joiner is running a task whose entry is still in the queue. */
    void leftShell();

    /** Called after a worker has gone, or could not be started: it may have been the last. */
    void workerLeft();
}
