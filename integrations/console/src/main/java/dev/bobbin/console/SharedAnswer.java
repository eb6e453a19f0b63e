package dev.bobbin.console;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One answer for all who ask while it is being made or is fresh, so that its cost does not grow with their number. */
final class SharedAnswer {
    private final Workers workers;
    private final long freshNanos;
    private final Supplier<Response> work;
    private @Nullable Future<Response> latest;
    private long startedAt;

    SharedAnswer(Workers workers, Duration freshFor, Supplier<Response> work) {
        this.workers = workers;
        this.freshNanos = freshFor.toNanos();
        this.work = work;
    }

    synchronized Future<Response> get() {
        long now = System.nanoTime();
        if (latest == null || (latest.isDone() && now - startedAt >= freshNanos)) {
            latest = workers.start(work);
            startedAt = now;
        }
        return latest;
    }

    /** Has the next one who asks get a new answer, which shows a change that has just been made. */
    synchronized void forget() {
        latest = null;
    }
}
