package dev.bobbin.runtime.admission;

import java.util.ArrayList;
import java.util.List;

/** Counts the calls that wait for one kind of thing, and keeps the oldest. It runs no user code, so any lock may be held. */
public final class WaitCensus {
    /** A {@link Task} or an unwrapped {@code Runnable}, and when its wait began by the {@link CoarseClock}. */
    public record Waiter(Object entry, int since) {}

    private final int most;

    /** Oldest first. */
    private final List<Waiter> oldest = new ArrayList<>();

    private long count;

    public WaitCensus(int most) {
        this.most = most;
    }

    public void count(long calls) {
        count += calls;
    }

    public long count() {
        return count;
    }

    public List<Waiter> oldest() {
        return oldest;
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
        int place = oldest.size();
        while (place > 0 && oldest.get(place - 1).since - since >= leadToOvertake) {
            place--;
        }
        if (place == most) {
            return false;
        }
        oldest.add(place, new Waiter(entry, since));
        if (oldest.size() > most) {
            oldest.remove(most);
        }
        return true;
    }
}
