package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.timer.Timer;

/**
 * A rate, as a bucket that holds {@code burst} tokens and gains one each interval. Its owner's lock guards it.
 *
 * <p>A call that is let through only reserves a token, and takes it when its body starts. A reserved token still fills
 * the bucket, so calls that a pause or a backlog has held up cannot start closer together than the rate allows.
 */
final class RateBucket {
    /** When the bucket will be full, if nothing more is taken. */
    private long fullAt;

    private long intervalNanos;
    private int reserved;

    /** Returns when one more token can be reserved; {@code Long.MAX_VALUE} if not before a reserved one is taken. */
    long nextTokenAt(LimitSpec spec, long now) {
        follow(spec, now);
        long spare = (long) spec.burst() - reserved - 1;
        if (spare < 0) {
            return Long.MAX_VALUE;
        }
        return spare > fullAt / intervalNanos ? 0 : fullAt - spare * intervalNanos;
    }

    void reserve() {
        reserved++;
    }

    void unreserve() {
        reserved--;
    }

    /** Takes a reserved token, as of {@code time}. */
    void take(long time) {
        reserved--;
        fullAt = Timer.after(Math.max(fullAt, time), intervalNanos);
    }

    long fullAt() {
        return fullAt;
    }

    /** A new rate applies at once: the tokens that are missing come back at its pace. */
    private void follow(LimitSpec spec, long now) {
        if (intervalNanos != spec.intervalNanos() && fullAt > now) {
            double missing = (double) (fullAt - now) / intervalNanos;
            fullAt = Timer.after(now, (long) (missing * spec.intervalNanos()));
        }
        intervalNanos = spec.intervalNanos();
    }
}
