package dev.bobbin.durable;

import java.time.Duration;

/**
 * The durable calls of all nodes together. Jobs do not count.
 *
 * @param size the calls that wait, for a node or for a retry, and those that run
 * @param age how long the oldest call that no node has claimed has been due; zero if there is none
 * @param dead the dead calls
 */
public record Backlog(long size, Duration age, long dead) {}
