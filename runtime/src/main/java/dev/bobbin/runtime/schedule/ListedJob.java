package dev.bobbin.runtime.schedule;

import dev.bobbin.runtime.method.MethodEntry;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A periodic job, as a snapshot sees it. */
public interface ListedJob {
    /**
     * The job at one moment.
     *
     * @param method null if the job was scheduled in code
     * @param trigger null if its method's settings say when it runs
     */
    record Status(
            String name,
            @Nullable MethodEntry method,
            @Nullable Trigger trigger,
            boolean running,
            @Nullable Run last,
            @Nullable Instant next) {}

    /** A finished run, with the class of any failure. */
    record Run(Instant started, Duration took, @Nullable String failure) {}

    Status status();

    /** Starts one extra run, and leaves the schedule as it is. Returns false if it cannot. */
    boolean runNow();
}
