package dev.bobbin.pool;

import dev.bobbin.rules.Durations;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Logs why a pool is full: its figures, and what its threads are doing. */
final class ReportingHandler implements RejectionHandler {
    private static final int MAX_THREADS = 64;
    private static final int MAX_FRAMES = 24;

    private final long intervalNanos;
    private final Map<String, LastReport> lastByPool = new HashMap<>();

    ReportingHandler(Duration interval) {
        if (interval.isNegative()) {
            throw new IllegalArgumentException("The interval between reports is " + interval + ". Use zero or more.");
        }
        intervalNanos = Durations.nanos(interval);
    }

    @Override
    public void handle(Rejection rejection) {
        ThreadPool pool = rejection.pool();
        long unreported = claimReport(pool.name());
        if (unreported < 0) {
            return;
        }
        StringBuilder text = new StringBuilder(
                "Pool \"" + pool.name() + "\" has no room for " + rejection.task() + " (" + pool.stats() + ").");
        if (unreported > 0) {
            text.append(" It was full ").append(unreported).append(" more times since the last report.");
        }
        appendStacks(text, rejection.threads());
        System.getLogger("dev.bobbin").log(Level.WARNING, text.toString());
    }

    /** Returns how many rejections went unreported since the last report, or -1 if it is too soon for another. */
    private synchronized long claimReport(String pool) {
        long now = System.nanoTime();
        LastReport last = lastByPool.get(pool);
        if (last != null && now - last.at < intervalNanos) {
            last.since++;
            return -1;
        }
        lastByPool.put(pool, new LastReport(now));
        return last == null ? 0 : last.since;
    }

    private static void appendStacks(StringBuilder text, List<Thread> threads) {
        for (Thread thread : threads.subList(0, Math.min(threads.size(), MAX_THREADS))) {
            text.append("\n\"").append(thread.getName()).append("\" ").append(thread.getState());
            StackTraceElement[] frames = thread.getStackTrace();
            for (int i = 0; i < Math.min(frames.length, MAX_FRAMES); i++) {
                text.append("\n\tat ").append(frames[i]);
            }
        }
        if (threads.size() > MAX_THREADS) {
            text.append("\nand ").append(threads.size() - MAX_THREADS).append(" more threads");
        }
    }

    private static final class LastReport {
        final long at;
        long since;

        LastReport(long at) {
            this.at = at;
        }
    }
}
