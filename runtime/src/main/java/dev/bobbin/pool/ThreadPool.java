package dev.bobbin.pool;

/** A named pool of threads. */
public interface ThreadPool {}
