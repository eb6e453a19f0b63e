package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.monitor.AlarmDebouncer.Trouble;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;

/** The alarms of one pool. Only the housekeeper calls these methods. */
public final class Alarms {
    private static final int MAX_FRAMES_LOGGED = 40;

    private final ThreadPool pool;
    private final AlarmDebouncer queue;
    private final AlarmDebouncer rejections;
    private final SlowTaskDetector slowTasks;
    private final StallDetector stall;
    private final StuckCallDetector stuckCalls;
    private long rejected;

    /** Sends each alarm and recovery to the log, and then to the listeners. */
    public Alarms(PoolSampler sampler, Log log, Consumer<Alarm> listeners) {
        Consumer<Alarm> out = new Consumer<>() {
            @Override
            public void accept(Alarm alarm) {
                log.write(alarm.recovered() ? Level.INFO : Level.WARNING, withStack(alarm), null);
                listeners.accept(alarm);
            }
        };
        pool = sampler.pool();
        queue = new AlarmDebouncer(pool.name(), Alarm.Kind.QUEUE, "no longer has too many waiting tasks.", out);
        rejections = new AlarmDebouncer(pool.name(), Alarm.Kind.REFUSALS, "has stopped rejecting tasks.", out);
        slowTasks = new SlowTaskDetector(sampler, out);
        stall = new StallDetector(sampler, out);
        stuckCalls = new StuckCallDetector(sampler, out);
    }

    /** Samples the pool. */
    public void tick(long now) {
        PoolSpec spec = pool.spec();
        PoolStats stats = pool.stats();
        checkQueue(spec.queueAlarm(), stats, now);
        checkRejections(stats, now);
        slowTasks.tick(spec.slowTaskAlarm(), now);
        stall.tick(spec.stallAlarm(), stats, now);
        stuckCalls.tick(spec.stallAlarm(), now);
    }

    /** Ends every alarm, because the ticks are about to stop: the Bobbin is idle, or has closed. */
    public void end(boolean closed) {
        queue.end(closed);
        rejections.end(closed);
        slowTasks.end(closed);
        stall.end(closed);
        stuckCalls.end(closed);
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

    private void checkRejections(PoolStats stats, long now) {
        // The state is read after the count, so rejections that a shutdown caused never pass for overload.
        if (stats.rejected() > rejected && !pool.isShutdown()) {
            rejections.trouble(now, () -> new Trouble("is rejecting tasks (" + stats + ")."));
        } else {
            rejections.clear(now);
        }
        rejected = stats.rejected();
    }

    private static String withStack(Alarm alarm) {
        StringBuilder text = new StringBuilder(alarm.message());
        alarm.stack().stream()
                .limit(MAX_FRAMES_LOGGED)
                .forEach(frame -> text.append("\n\tat ").append(frame));
        return text.toString();
    }
}
