package dev.bobbin.snapshot;

import dev.bobbin.pool.MethodStats;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One method in a {@link Snapshot}. So that calls pay nothing while nobody looks, {@link #calls}, {@link #failures} and
 * {@link #timings} count from the Bobbin's first snapshot.
 */
public interface MethodSnapshot {
    /** Tells the method from all others: {@code com.acme.Hooks.deliver()}, with parameter types if it has overloads. */
    String id();

    /** As in {@code Hooks.deliver}. Overloads share it. */
    String name();

    /** The name of its pool. */
    String pool();

    /** The calls that have ended, in whatever way. */
    long calls();

    /** The calls that failed or timed out. */
    long failures();

    /** The times of a sample of its calls. */
    Timings timings();

    /** Its attempts, limit, breaker and batches, if it has one of their annotations. */
    @Nullable
    MethodStats stats();

    /** What its keys for {@code Bobbin.reconfigure} start with, such as {@code bobbin.method.com.acme.Hooks.deliver.}. */
    String settingsPrefix();

    /** The settings that apply to it, such as {@code limit.rate}, with the values in force. A job's other timings are empty. */
    Map<String, String> settings();
}
