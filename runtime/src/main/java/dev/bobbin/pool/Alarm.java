package dev.bobbin.pool;

import java.util.List;

/**
 * Trouble in a pool, or its end. Each alarm that is raised is followed by one that is {@code recovered}, with the same
 * pool, kind and tasks.
 *
 * @param pool the pool's name
 * @param kind what is wrong
 * @param recovered false when the trouble begins, true when it is over
 * @param message what the log says
 * @param tasks the slow task; or for a stall, some running tasks and then some waiting ones; otherwise empty
 * @param stack where the slow task was, or the first running task of a stall; otherwise, and on recovery, empty
 */
public record Alarm(
        String pool, Kind kind, boolean recovered, String message, List<String> tasks, List<StackTraceElement> stack) {

    /** Copies the lists. */
    public Alarm {
        tasks = List.copyOf(tasks);
        stack = List.copyOf(stack);
    }

    /** What a pool is watched for. */
    public enum Kind {
        /** More tasks wait than {@link PoolSpec#queueAlarm()}. */
        QUEUE,
        /** The pool is refusing tasks, and has not been shut down. */
        REFUSALS,
        /** A task has run for longer than {@link PoolSpec#slowTaskAlarm()}. */
        SLOW_TASK,
        /** Tasks wait, and none has started or ended for {@link PoolSpec#stallAlarm()}. */
        STALL
    }
}
