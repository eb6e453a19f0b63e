package dev.bobbin.runtime.durable;

import java.time.Duration;

/** How an attempt ended. */
public sealed interface AttemptResult {
    /** The body, or after it the {@code recover} method, ended well. */
    record Succeeded() implements AttemptResult {}

    /** It was rejected, withdrawn or cut off by a shutdown, and does not count. */
    record NotRun() implements AttemptResult {}

    /** It failed, and another attempt is due after the delay. */
    record Retry(Throwable failure, Duration delay) implements AttemptResult {}

    /** It failed, and was the last. */
    record Failed(Throwable failure) implements AttemptResult {}
}
