package dev.bobbin.snapshot;

import dev.bobbin.pool.Alarm;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * An immutable view of a running Bobbin, bounded in size. It is taken without stopping the pools, so its parts are exact
 * while they are quiet, and close otherwise. It holds no arguments. {@code toString()} gives it as text, for a person.
 */
public interface Snapshot {
    /** When it was taken. */
    Instant taken();

    /** Whether the Bobbin is closing or closed. */
    boolean closing();

    /** The alarms that have been raised and have not recovered. */
    List<Alarm> alarms();

    /** Every pool, in the order of {@code Bobbin.pools()}. */
    List<PoolSnapshot> pools();

    /** Every method of the facades, proxies and schedules that have been created. */
    List<MethodSnapshot> methods();

    /** The {@code @Scheduled} methods, and the periodic tasks scheduled in code, up to 1,000. */
    List<JobSnapshot> jobs();

    /** Recent failures, the latest first, in up to 100 groups. */
    List<FailureGroup> failures();

    /**
     * Returns all of it as maps, lists, strings, numbers and booleans, for any JSON library. A key is the name of the
     * accessor. A duration is a number of milliseconds, and its key ends in {@code Millis}. An instant is ISO 8601 text,
     * a constant is its name, a stack is a list of lines, and what is null is left out.
     */
    Map<String, Object> toMap();
}
