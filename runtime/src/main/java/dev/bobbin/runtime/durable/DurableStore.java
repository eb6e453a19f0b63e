package dev.bobbin.runtime.durable;

import dev.bobbin.pool.Alarm;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the durable calls of one Bobbin. It is a customizer too, which the builder knows by this type; the last counts. */
public interface DurableStore {
    /** Called once, as the Bobbin is built, with what logs an alarm and passes it to the listeners. */
    void attach(Consumer<Alarm> alarms);

    /**
     * Has the stored calls of a method run by this, in place of any that an earlier facade gave. Returns what stores a
     * call's arguments, or else throws.
     */
    Consumer<@Nullable Object[]> register(DurableMethod method);

    /** Begins a job, and returns what stops it. Returns null if the job is to run as one that is not durable. */
    @Nullable
    Runnable schedule(DurableMethod method, JobTiming timing);

    /** Called before the pools drain: no more attempts are to start. */
    void beforeDrain();

    /**
     * Called once the pools have drained, or have been interrupted.
     *
     * @param exiting whether the JVM exits with the Bobbin still open, so that other exit hooks may yet send calls
     */
    void afterDrain(boolean exiting);
}
