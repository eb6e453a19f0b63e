package dev.bobbin.pool;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * A pool's custom policy. It is asked, on the caller's thread, about each task that finds the pool full and has no
 * policy of its own. It is not asked after shutdown. If it throws, the task is rejected.
 */
@FunctionalInterface
public interface RejectionHandler {
    /** Decides what becomes of the task, or leaves that to the next handler and finally to the pool's policy. */
    void handle(Rejection rejection);

    /** Returns a handler that asks this one, and then {@code next} unless this one decided. */
    default RejectionHandler andThen(RejectionHandler next) {
        requireNonNull(next, "next");
        return rejection -> {
            handle(rejection);
            if (!rejection.isDecided()) {
                next.handle(rejection);
            }
        };
    }

    /** Returns a handler that decides nothing, and logs the pool's figures and its threads' stacks once a minute. */
    static RejectionHandler reporting() {
        return reporting(Duration.ofMinutes(1));
    }

    /** As {@link #reporting()}, with at least {@code interval} between two reports of one pool. */
    static RejectionHandler reporting(Duration interval) {
        return new ReportingHandler(interval);
    }
}
