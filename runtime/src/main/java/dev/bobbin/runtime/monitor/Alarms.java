package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.monitor.Siren.Trouble;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;

/** The alarms of one pool. Only the keeper calls these methods. */
public final class Alarms {
    private static final int MOST_FRAMES_LOGGED = 40;

    private final ThreadPool pool;
    private final Siren queue;
    private final Siren refusals;
    private final SlowTasks slowTasks;
    private final Stall stall;
    private long rejected;

    /** Sends each alarm and recovery to the log, and then to the listeners. */
    public Alarms(Probe probe, Log log, Consumer<Alarm> listeners) {
        Consumer<Alarm> out = alarm -> {
            log.write(alarm.recovered() ? Level.INFO : Level.WARNING, withStack(alarm), null);
            listeners.accept(alarm);
        };
        pool = probe.pool();
        queue = new Siren(pool.name(), Alarm.Kind.QUEUE, "no longer has too many waiting tasks.", out);
        refusals = new Siren(pool.name(), Alarm.Kind.REFUSALS, "has stopped refusing tasks.", out);
        slowTasks = new SlowTasks(probe, out);
        stall = new Stall(probe, out);
    }

    /** Samples the pool. */
    public void tick(long now) {
        PoolSpec spec = pool.spec();
        PoolStats stats = pool.stats();
        checkQueue(spec.queueAlarm(), stats, now);
        checkRefusals(stats, now);
        slowTasks.tick(spec.slowTaskAlarm(), now);
        stall.tick(spec.stallAlarm(), stats, now);
    }

    /** Ends every alarm, because the ticks are about to stop: the Bobbin is idle, or has closed. */
    public void end(boolean closed) {
        queue.end(closed);
        refusals.end(closed);
        slowTasks.end(closed);
        stall.end(closed);
    }

    private void checkQueue(int threshold, PoolStats stats, long now) {
        if (threshold > 0 && stats.queued() > threshold) {
            queue.trouble(
                    now,
                    () -> new Trouble("has " + stats.queued() + " waiting tasks, more than its queueAlarm of "
                            + threshold + " (" + stats + ")."));
        } else {
            queue.clear(now);
        }
    }

    private void checkRefusals(PoolStats stats, long now) {
        // The state is read after the count, so refusals that a shutdown caused never pass for overload.
        if (stats.rejected() > rejected && !pool.isShutdown()) {
            refusals.trouble(now, () -> new Trouble("is refusing tasks (" + stats + ")."));
        } else {
            refusals.clear(now);
        }
        rejected = stats.rejected();
    }

    private static String withStack(Alarm alarm) {
        StringBuilder text = new StringBuilder(alarm.message());
        alarm.stack().stream()
                .limit(MOST_FRAMES_LOGGED)
                .forEach(frame -> text.append("\n\tat ").append(frame));
        return text.toString();
    }
}
