package dev.bobbin.runtime.failure;

import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Watches failed futures that nobody has read yet. One is reported when it has been collected, so that nobody ever can
 * read it, or at the end. Only so many are remembered one by one; beyond that they are counted, since reporting one
 * early would blame a caller who is about to read it.
 */
public final class UnreadFailures {
    private static final int MOST_WATCHED = 1_024;

    /** The list is pruned once per this many failures, which keeps the cost per failure constant. */
    private static final int PRUNE_EVERY = MOST_WATCHED / 4;

    private final Log log;
    private final List<Watched> watched = new ArrayList<>();
    private final AtomicLong unwatched = new AtomicLong();
    private final Ticket counted = new Counted();
    private int sincePrune;

    public UnreadFailures(Log log) {
        this.log = log;
    }

    /** The means to call a watch off. */
    public interface Ticket {
        /** The failure has been read. Called at most once. */
        void dismiss();
    }

    /**
     * Starts a watch. Runs no report, since the caller has yet to publish its failure.
     *
     * @param readable an object that is reachable for as long as the failure can still be read
     * @param report reports the failure; must not refer to {@code readable}
     */
    public synchronized Ticket watch(Object readable, Runnable report) {
        if (++sincePrune >= PRUNE_EVERY) {
            sincePrune = 0;
            watched.removeIf(entry -> entry.report == null);
        }
        if (watched.size() >= MOST_WATCHED) {
            unwatched.incrementAndGet();
            return counted;
        }
        Watched entry = new Watched(readable, report);
        watched.add(entry);
        return entry;
    }

    /** Reports the failures that can no longer be read. */
    public void reportCollected() {
        report(prune(false));
    }

    /** Reports every failure that has not been read. */
    public void reportAll() {
        report(prune(true));
        long count = unwatched.getAndSet(0);
        if (count > 0) {
            log.write(
                    Level.ERROR,
                    count + " more futures failed and were never read; there were too many to report one by one.",
                    null);
        }
    }

    private synchronized List<Watched> prune(boolean all) {
        List<Watched> lost = new ArrayList<>();
        int kept = 0;
        for (int i = 0; i < watched.size(); i++) {
            Watched entry = watched.get(i);
            if (all || entry.refersTo(null)) {
                lost.add(entry);
            } else if (entry.report != null) {
                watched.set(kept++, entry);
            }
        }
        watched.subList(kept, watched.size()).clear();
        return lost;
    }

    private static void report(List<Watched> lost) {
        for (Watched entry : lost) {
            Runnable report = entry.report;
            if (report != null) {
                entry.dismiss();
                report.run();
            }
        }
    }

    private static final class Watched extends WeakReference<Object> implements Ticket {
        volatile @Nullable Runnable report;

        Watched(Object readable, Runnable report) {
            super(readable);
            this.report = report;
        }

        @Override
        public void dismiss() {
            report = null;
        }
    }

    private final class Counted implements Ticket {
        @Override
        public void dismiss() {
            unwatched.decrementAndGet();
        }
    }
}
