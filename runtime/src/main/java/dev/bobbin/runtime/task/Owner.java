package dev.bobbin.runtime.task;

import dev.bobbin.runtime.failure.UnreadFailures.Ticket;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The pool, as its tasks see it. No method throws, except that a test's driver may give up a wait. */
public interface Owner {
    /** Counts an outcome and, if the task still held its place, frees that. */
    void ended(Outcome outcome, boolean freesPlace);

    /** Notes that a worker has freed a place through its {@link OwnCounts}. */
    void placeFreed();

    /** Counts the submission of a task that starts without ever having had a place. */
    void startedUnplaced();

    /** Frees the place of a body whose outcome is counted at another time. */
    void freePlace();

    /** Counts and releases a task that was ended before it started, in the given {@link Phase}. */
    void withdrawn(Task<?> task, byte phase, Outcome outcome);

    /** Notes a task that is unfinished though it holds no place and no worker, so that closing waits for it. */
    void track(Task<?> task);

    /** Undoes {@link #track}, once the task's result is set. */
    void untrack(Task<?> task);

    /** Called once a withdrawn task's result is set: it may have been the pool's last. */
    void afterWithdrawal();

    /** Reports a failure that has no future to go to. */
    void report(String task, Throwable cause, @Nullable Extras extras);

    /** Reports a failure later, unless the ticket is dismissed before {@code readable} is collected. */
    Ticket watch(Object readable, String task, Throwable cause, @Nullable Extras extras);

    /** Waits for a moment, if that is likely to spare the calling thread from blocking on {@code future}. */
    void beforeBlocking(Future<?> future, boolean timed);

    /** Returns whether a {@link Guest} is to run the waiting task that it joins, because no worker is free to. */
    boolean lendToGuest();

    /** Notes that a queued task has started on a thread that is no worker. A guest undoes this by {@link #untrack}. */
    void startedAway(Task<?> task);

    /** In a pool that has a driver in place of workers, runs this waiting task or one before it. Returns if it did. */
    boolean driveTowards(Task<?> task);
}
