package dev.bobbin.runtime.admission;

import java.util.List;
import java.util.stream.IntStream;

/** Counts the calls that wait for one kind of thing, and keeps the oldest. It runs no user code, so any lock may be held. */
public final class WaitCensus {
    /** A {@link Task} or an unwrapped {@code Runnable}, and when its wait began by the {@link CoarseClock}. */
    public record Waiter(Object entry, int since) {}

    // The waiters that are kept, oldest first. They are in arrays so that an offer allocates nothing.
    private final Object[] entries;
    private final int[] times;
    private int kept;

    private long count;

    public WaitCensus(int most) {
        entries = new Object[most];
        times = new int[most];
    }

    public void count(long calls) {
        count += calls;
    }

    public long count() {
        return count;
    }

    public List<Waiter> oldest() {
        return IntStream.range(0, kept)
                .mapToObj(i -> new Waiter(entries[i], times[i]))
                .toList();
    }

    /** Keeps a call if it is among the oldest so far, and says so. Of equally old ones, those offered first come first. */
    public boolean offer(Object entry, int since) {
        return insert(entry, since, 1);
    }

    /** As {@link #offer}, for a source that gives the newest first. */
    public void offerEarlier(Object entry, int since) {
        boolean unused = insert(entry, since, 0);
    }

    private boolean insert(Object entry, int since, int leadToOvertake) {
        // From the front, where each call belongs when the newest come first.
        int place = 0;
        while (place < kept && times[place] - since < leadToOvertake) {
            place++;
        }
        if (place == entries.length) {
            return false;
        }
        kept = Math.min(kept + 1, entries.length);
        System.arraycopy(entries, place, entries, place + 1, kept - place - 1);
        System.arraycopy(times, place, times, place + 1, kept - place - 1);
        entries[place] = entry;
        times[place] = since;
        return true;
    }
}
