package dev.bobbin.snapshot;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One periodic job in a {@link Snapshot}. */
public interface JobSnapshot {
    /** Names it to {@code Bobbin.runJob}. */
    String id();

    /** {@code Reports.refresh} for a method; otherwise the class of the {@code Runnable}. */
    String name();

    /** The name of its pool. */
    String pool();

    /** When it runs, in words, such as {@code every 5m} or {@code cron 0 3 * * * UTC}. */
    String schedule();

    /** The key for {@code Bobbin.reconfigure} that switches it on or off. A job scheduled in code has none. */
    @Nullable
    String enabledKey();

    /** Whether it is switched on. */
    boolean enabled();

    /** Whether it is {@code @Durable}, so that its runs are spread over nodes and it cannot be run out of turn. */
    boolean durable();

    /** Whether a run is due or under way. */
    boolean running();

    /** When its last finished run started, if it has had one on this node. */
    @Nullable
    Instant lastRun();

    /** How long that run took. */
    @Nullable
    Duration lastDuration();

    /** The class of what that run threw, if it failed. */
    @Nullable
    String lastFailure();

    /** When it runs next, if that is known. */
    @Nullable
    Instant nextRun();
}
