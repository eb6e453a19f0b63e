package dev.bobbin.runtime.timer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchical timing wheel. Not thread-safe.
 *
 * <p>Time is counted in ticks, and a tick is read as digits of six bits, one per level. A timeout is filed at the
 * highest digit in which its tick differs from the current one, in the bucket that its own digit there names. When the
 * current tick reaches a bucket, the timeouts in it are due, or are filed again at a lower level. So adding and removing
 * take constant time, a timeout moves at most once per level, and the lowest occupied level holds the earliest bucket.
 * A bitmap per level finds that bucket, so empty ticks are never visited.
 */
final class Wheel {
    private static final int TICK_BITS = 16;
    private static final int DIGIT_BITS = 6;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
    private static final int LEVELS = 8;

    /** Each bucket's newest timeout; {@code next} leads to older ones. */
    private final @Nullable Timeout[] buckets = new Timeout[LEVELS << DIGIT_BITS];

    private final long[] occupied = new long[LEVELS];
    private long currentTick;

    void add(Timeout timeout) {
        long tick = Math.max(timeout.deadline >> TICK_BITS, currentTick);
        int level = (63 - Long.numberOfLeadingZeros((tick ^ currentTick) | 1)) / DIGIT_BITS;
        int digit = (int) (tick >>> (level * DIGIT_BITS)) & DIGIT_MASK;
        int bucket = level << DIGIT_BITS | digit;
        Timeout newest = buckets[bucket];
        timeout.bucket = bucket;
        timeout.next = newest;
        if (newest == null) {
            occupied[level] |= 1L << digit;
        } else {
            newest.previous = timeout;
        }
        buckets[bucket] = timeout;
    }

    /** Does nothing if the timeout is not in the wheel. */
    void remove(Timeout timeout) {
        int bucket = timeout.bucket;
        if (bucket < 0) {
            return;
        }
        Timeout previous = timeout.previous;
        Timeout next = timeout.next;
        if (next != null) {
            next.previous = previous;
        }
        if (previous != null) {
            previous.next = next;
        } else {
            buckets[bucket] = next;
            if (next == null) {
                occupied[bucket >>> DIGIT_BITS] &= ~(1L << (bucket & DIGIT_MASK));
            }
        }
        timeout.bucket = Timeout.UNARMED;
        timeout.previous = null;
        timeout.next = null;
    }

    /** Moves the timeouts that are due at {@code now} to {@code due}. Those with equal deadlines keep their order. */
    void advance(long now, List<Timeout> due) {
        long nowTick = now >> TICK_BITS;
        for (int bucket = earliestBucket(); bucket >= 0 && startOf(bucket) <= nowTick; bucket = earliestBucket()) {
            currentTick = startOf(bucket);
            Timeout timeout = oldestIn(bucket);
            boolean presentTick = bucket <= DIGIT_MASK && currentTick == nowTick;
            while (timeout != null) {
                Timeout newer = timeout.previous;
                if (timeout.deadline <= now) {
                    remove(timeout);
                    due.add(timeout);
                } else if (!presentTick) {
                    remove(timeout);
                    add(timeout);
                }
                timeout = newer;
            }
            if (presentTick) {
                break;
            }
        }
        currentTick = Math.max(currentTick, nowTick);
    }

    /** Returns the time at which {@link #advance} next has work, or {@code Long.MAX_VALUE} if the wheel is empty. */
    long nextEvent() {
        int bucket = earliestBucket();
        if (bucket < 0) {
            return Long.MAX_VALUE;
        }
        if (bucket > DIGIT_MASK) {
            return startOf(bucket) << TICK_BITS;
        }
        long earliest = Long.MAX_VALUE;
        for (Timeout timeout = buckets[bucket]; timeout != null; timeout = timeout.next) {
            earliest = Math.min(earliest, timeout.deadline);
        }
        return earliest;
    }

    void copyTo(List<Timeout> all) {
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            for (Timeout timeout = oldestIn(bucket); timeout != null; timeout = timeout.previous) {
                all.add(timeout);
            }
        }
    }

    private @Nullable Timeout oldestIn(int bucket) {
        Timeout oldest = buckets[bucket];
        while (oldest != null && oldest.next != null) {
            oldest = oldest.next;
        }
        return oldest;
    }

    private int earliestBucket() {
        for (int level = 0; level < LEVELS; level++) {
            if (occupied[level] != 0) {
                return level << DIGIT_BITS | Long.numberOfTrailingZeros(occupied[level]);
            }
        }
        return -1;
    }

    private long startOf(int bucket) {
        int shift = (bucket >>> DIGIT_BITS) * DIGIT_BITS;
        return (((currentTick >>> shift) & ~(long) DIGIT_MASK) | (bucket & DIGIT_MASK)) << shift;
    }
}
