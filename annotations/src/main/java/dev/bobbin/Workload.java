package dev.bobbin;

/** What a pool's tasks spend their time on, which decides its default sizes. N is the number of processors. */
public enum Workload {
    /** Computing: N+1 threads. */
    CPU,

    /** Waiting: 2N+1 core threads, growing to 64. */
    IO,

    /** Both, in unknown shares: the pool finds its own thread limit by measuring throughput. */
    MIXED,

    /** Waiting, on a fresh virtual thread per task. Needs Java 21 or later. */
    VIRTUAL
}
