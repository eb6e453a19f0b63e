package dev.bobbin.runtime.task;

/** How a task ended. Every task is counted under exactly one. */
public enum Outcome {
    SUCCEEDED,
    FAILED,
    REJECTED,
    DISCARDED,
    CANCELLED,
    TIMED_OUT
}
