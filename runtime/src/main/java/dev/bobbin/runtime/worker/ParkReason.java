package dev.bobbin.runtime.worker;

/** Why a worker stops taking tasks, which decides whether it goes on standby. */
enum ParkReason {
    /** The queue is empty. */
    OUT_OF_WORK,

    /** The queue is empty, and this worker's latest tasks, if any, were not worth waking it for. */
    HARDLY_NEEDED,

    /** There is a backlog, of tasks so small that workers may lose more by sharing the queue than they gain. */
    IN_THE_WAY
}
