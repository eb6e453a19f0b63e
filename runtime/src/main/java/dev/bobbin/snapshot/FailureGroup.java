package dev.bobbin.snapshot;

import java.time.Instant;
import java.util.List;

/**
 * The failures of one method or task that have the same class. Those that went to a handler or the log are here from the start, if not all of a flood;
 * those that only went to a future, or were retried or recovered from, are here from the Bobbin's first snapshot on.
 */
public interface FailureGroup {
    /** The name of the pool. */
    String pool();

    /** {@code Invoices.render} for a facade call; otherwise the task's class. */
    String method();

    /** The name of the exception's class. */
    String type();

    /** How many there were. */
    long count();

    /** When the latest one happened. */
    Instant last();

    /** The message of a recent one, cut at 1,000 characters; empty if it had none. */
    String message();

    /** That one's stack trace, with its causes, in up to 100 lines. */
    List<String> stack();
}
