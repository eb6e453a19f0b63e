package dev.bobbin.snapshot;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One call or task that runs or waits. */
public interface CallSnapshot {
    /** Names it to {@code Bobbin.cancel} and {@code Bobbin.stackOf}, and is the same in the next snapshot. */
    String id();

    /** {@code Invoices.render} for a facade call; otherwise the class of the {@code Runnable} or {@code Callable}. */
    String method();

    /** How long it has run, or waited for a worker or a stage; otherwise, the time since the call. Calls do not read the clock, so this may be a few tenths of a second off. */
    Duration age();

    /**
     * Whether {@code Bobbin.cancel} can end it. A plain {@code Runnable} that came through {@code execute} has no future to
     * cancel; while it waits, it also gets a new id in each snapshot.
     */
    boolean cancellable();

    /** The name of the thread that it runs on, if it is running. */
    @Nullable
    String thread();

    /** Its key, if it has one: a short hash, or with {@code bobbin.show-keys} the key's text. */
    @Nullable
    String key();

    /** The id of the call that it waits for, if that is known: the holder of its key, or a call that it joins. */
    @Nullable
    String waitsFor();
}
