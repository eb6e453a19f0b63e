package dev.bobbin.runtime.schedule;

import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.task.Task;
import org.jspecify.annotations.Nullable;

/** The work of a periodic job. */
public interface Job {
    /** Returns the name under which its runs are reported. */
    String name();

    /** Returns its {@code @Scheduled} method, if it is one. */
    default @Nullable MethodEntry entry() {
        return null;
    }

    /** Returns one more run, bound and detached. Called on the timer's thread, so it must run no user code. */
    Task<?> newRun();

    /** Gives a run its conditions and interceptors. The same holds. */
    default void prepare(ConditionalCall run) {}
}
