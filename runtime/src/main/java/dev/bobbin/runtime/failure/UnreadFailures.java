package dev.bobbin.runtime.failure;

import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches failed futures that nobody has read yet. A failure is reported when its futures have been collected, or at the
 * end: reporting it earlier would blame a caller who is about to read it.
 *
 * <p>Only so many are remembered one by one. Beyond that, the first of each kind still is, and the others of that kind
 * share one watch, which counts them.
 */
public final class UnreadFailures {
    private static final int MAX_WATCHED = 1_024;

    /** The list is pruned at most once per this many failures, which keeps the cost per failure constant. */
    private static final int PRUNE_EVERY = MAX_WATCHED / 4;

    private final Log log;
    private List<Watch> watches = new ArrayList<>();

    /** While the list is full: for each kind, its latest watch since the list was last looked through. */
    private final Map<Kind, Watch> latest = new HashMap<>();

    private int sincePrune;

    public UnreadFailures(Log log) {
        this.log = log;
    }

    /** Starts a watch. Runs no report, since the caller has yet to publish its failure. */
    synchronized UnreadFailure watch(String task, Throwable cause, Runnable report) {
        if (++sincePrune >= Math.max(PRUNE_EVERY, watches.size() / 4)) {
            sincePrune = 0;
            dropReadAnd(Set.of());
        }
        Kind kind = new Kind(task, cause.getClass());
        if (watches.size() < MAX_WATCHED) {
            return start(kind, report, null);
        }
        Watch before = latest.containsKey(kind) ? latest.get(kind) : reportingWatch(kind);
        if (before == null || before.unread == 0) {
            return start(kind, report, null);
        }
        Object anchor = before.get();
        return before.report == null && anchor != null ? new Member(before, anchor) : start(kind, null, cause);
    }

    /** Reports the failures that can no longer be read. */
    public void reportCollected() {
        report(takeLost(false));
    }

    /** Reports every failure that has not been read. */
    public void reportAll() {
        report(takeLost(true));
    }

    private UnreadFailure start(Kind kind, @Nullable Runnable report, @Nullable Throwable sample) {
        Object anchor = new Object();
        Watch watch = new Watch(anchor, kind, report, sample);
        Member first = new Member(watch, anchor);
        if (watches.size() >= MAX_WATCHED) {
            latest.put(kind, watch);
        }
        watches.add(watch);
        return first;
    }

    private @Nullable Watch reportingWatch(Kind kind) {
        for (Watch watch : watches) {
            if (watch.report != null && watch.unread > 0 && watch.kind.equals(kind)) {
                return watch;
            }
        }
        return null;
    }

    private synchronized List<Watch> takeLost(boolean all) {
        List<Watch> lost = new ArrayList<>();
        for (Watch watch : watches) {
            if (watch.unread > 0 && (all || watch.refersTo(null))) {
                lost.add(watch);
            }
        }
        // A new shared watch each time, or one future that stays reachable would hold back the count for ever.
        latest.clear();
        dropReadAnd(new HashSet<>(lost));
        return lost;
    }

    private void dropReadAnd(Set<Watch> taken) {
        List<Watch> kept = new ArrayList<>();
        for (Watch watch : watches) {
            if (watch.unread != 0 && !taken.contains(watch)) {
                kept.add(watch);
            }
        }
        watches = kept;
    }

    private void report(List<Watch> lost) {
        for (Watch watch : lost) {
            Runnable report = watch.report;
            long count = watch.unread;
            if (report != null) {
                watch.report = null;
                report.run();
            } else if (count > 0) {
                log.write(
                        Level.ERROR,
                        count + " more futures failed like this one of " + watch.kind.task + " and were never read;"
                                + " there were too many to report one by one.",
                        watch.sample);
            }
        }
    }

    /** Not a record, whose {@code equals} would be linked at the first failure: perhaps for want of memory. */
    private static final class Kind {
        final String task;
        final Class<?> type;

        Kind(String task, Class<?> type) {
            this.task = task;
            this.type = type;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Kind kind && type == kind.type && task.equals(kind.task);
        }

        @Override
        public int hashCode() {
            return 31 * task.hashCode() + type.hashCode();
        }
    }

    /** One failure with its report, or any number with a sample. It refers to what their futures keep alive. */
    private static final class Watch extends WeakReference<Object> {
        final Kind kind;
        final @Nullable Throwable sample;
        volatile @Nullable Runnable report;
        volatile long unread;

        Watch(Object anchor, Kind kind, @Nullable Runnable report, @Nullable Throwable sample) {
            super(anchor);
            this.kind = kind;
            this.report = report;
            this.sample = sample;
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Only written under the lock.
        synchronized void count(int change) {
            unread += change;
            if (unread == 0) {
                report = null;
            }
        }
    }

    private static final class Member extends UnreadFailure {
        private final Watch watch;
        private @Nullable Object anchor;

        Member(Watch watch, Object anchor) {
            this.watch = watch;
            this.anchor = anchor;
            watch.count(1);
        }

        @Override
        public synchronized void markRead() {
            if (anchor != null) {
                anchor = null;
                watch.count(-1);
            }
        }
    }
}
