package dev.bobbin.runtime.timer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchical timing wheel. Not thread-safe.
 *
 * <p>Time is counted in ticks, and a tick is read as digits of six bits, one per level. An entry is filed at the
 * highest digit in which its tick differs from the current one, in the bucket that its own digit there names. When the
 * current tick reaches a bucket, the entries in it are due, or are filed again at a lower level. So adding and removing
 * take constant time, an entry moves at most once per level, and the lowest occupied level holds the earliest bucket.
 * A bitmap per level finds that bucket, so empty ticks are never visited.
 */
final class TimerWheel {
    private static final int TICK_BITS = 16;
    private static final int DIGIT_BITS = 6;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;
    private static final int LEVELS = 8;

    /** Each bucket's newest entry; {@code next} leads to older ones. */
    private final @Nullable TimerEntry[] buckets = new TimerEntry[LEVELS << DIGIT_BITS];

    private final long[] occupied = new long[LEVELS];
    private long currentTick;

    void add(TimerEntry entry) {
        long tick = Math.max(entry.deadline >> TICK_BITS, currentTick);
        int level = (63 - Long.numberOfLeadingZeros((tick ^ currentTick) | 1)) / DIGIT_BITS;
        int digit = (int) (tick >>> (level * DIGIT_BITS)) & DIGIT_MASK;
        int bucket = level << DIGIT_BITS | digit;
        TimerEntry newest = buckets[bucket];
        entry.bucket = (short) bucket;
        entry.next = newest;
        if (newest == null) {
            occupied[level] |= 1L << digit;
        } else {
            newest.previous = entry;
        }
        buckets[bucket] = entry;
    }

    /** Does nothing if the entry is not in the wheel. */
    void remove(TimerEntry entry) {
        int bucket = entry.bucket;
        if (bucket < 0) {
            return;
        }
        TimerEntry previous = entry.previous;
        TimerEntry next = entry.next;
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
        entry.bucket = TimerEntry.UNARMED;
        entry.previous = null;
        entry.next = null;
    }

    /** Moves the entries that are due at {@code now} to {@code due}. Those with equal deadlines keep their order. */
    void advance(long now, List<TimerEntry> due) {
        long nowTick = now >> TICK_BITS;
        for (int bucket = earliestBucket(); bucket >= 0 && startOf(bucket) <= nowTick; bucket = earliestBucket()) {
            currentTick = startOf(bucket);
            TimerEntry entry = oldestIn(bucket);
            boolean presentTick = bucket <= DIGIT_MASK && currentTick == nowTick;
            while (entry != null) {
                TimerEntry newer = entry.previous;
                if (entry.deadline <= now) {
                    // In this order, so that running out of memory leaves the entry here.
                    due.add(entry);
                    remove(entry);
                } else if (!presentTick) {
                    remove(entry);
                    add(entry);
                }
                entry = newer;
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
        for (TimerEntry entry = buckets[bucket]; entry != null; entry = entry.next) {
            earliest = Math.min(earliest, entry.deadline);
        }
        return earliest;
    }

    void copyTo(List<TimerEntry> all) {
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            for (TimerEntry entry = oldestIn(bucket); entry != null; entry = entry.previous) {
                all.add(entry);
            }
        }
    }

    private @Nullable TimerEntry oldestIn(int bucket) {
        TimerEntry oldest = buckets[bucket];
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
