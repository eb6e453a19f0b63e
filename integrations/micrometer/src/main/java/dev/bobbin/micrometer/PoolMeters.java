package dev.bobbin.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Tags;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The meters of one pool. Prometheus wants all meters of one name to have the same tag keys, and other executors may
 * share the registry. So no {@code executor} meter has a tag of Bobbin's own: methods and outcomes get other names.
 */
final class PoolMeters {
    private final ThreadPool pool;
    private final Meters meters;
    private final Tags tags;
    private final @Nullable TaskTimers timers;
    private final Map<Alarm.Kind, Counter> alarms = new EnumMap<>(Alarm.Kind.class);

    PoolMeters(ThreadPool pool, SharedMeters shared, Tags tags, Timing timing) {
        this.pool = pool;
        this.meters = new Meters(shared);
        this.tags = tags;
        registerExecutorMeters();
        registerOwnMeters();
        timers = timing == Timing.NONE ? null : new TaskTimers(shared, tags, timing);
    }

    void record(String task, long waitNanos, long runNanos) {
        if (timers != null) {
            timers.record(task, waitNanos, runNanos);
        }
    }

    void count(Alarm.Kind kind) {
        Counter counter = alarms.get(kind);
        if (counter != null) {
            counter.increment();
        }
    }

    void remove() {
        if (timers != null) {
            timers.remove();
        }
        meters.remove();
    }

    private void registerExecutorMeters() {
        counter("executor.completed", "Tasks that ran to their end", tags, all -> all.succeeded() + all.failed());
        gauge("executor.active", THREADS, "Tasks running on workers", PoolStats::active);
        gauge("executor.queued", TASKS, "Tasks waiting", PoolStats::queued);
        gauge("executor.queue.remaining", TASKS, "Room left in the queue", this::roomInQueue);
        gauge("executor.pool.size", THREADS, "Workers alive", PoolStats::threads);
        size("executor.pool.core", "Workers that stay when idle", PoolSpec::coreThreads);
        size("executor.pool.max", "The most workers there can be", PoolSpec::maxThreads);
    }

    private void registerOwnMeters() {
        gauge("bobbin.scheduled", TASKS, "Tasks not yet due", PoolStats::scheduled);
        counter("bobbin.submitted", "Tasks offered to the pool", tags, PoolStats::submitted);
        counter("bobbin.ran.on.caller", "Tasks that ran on the calling thread", tags, PoolStats::ranOnCaller);
        outcome("succeeded", PoolStats::succeeded);
        outcome("failed", PoolStats::failed);
        outcome("rejected", PoolStats::rejected);
        outcome("discarded", PoolStats::discarded);
        outcome("cancelled", PoolStats::cancelled);
        outcome("timed_out", PoolStats::timedOut);
        for (Alarm.Kind kind : Alarm.Kind.values()) {
            Tags ofKind = tags.and("kind", kind.name().toLowerCase(Locale.ROOT));
            alarms.put(kind, meters.counter("bobbin.alarms", "Alarms raised", ofKind));
        }
    }

    private double roomInQueue(PoolStats stats) {
        return Math.max(0, pool.spec().queueCapacity() - stats.queued());
    }

    private void gauge(String name, String unit, String meaning, ToDoubleFunction<PoolStats> figure) {
        meters.gauge(name, unit, meaning, tags, () -> figure.applyAsDouble(pool.stats()));
    }

    private void size(String name, String meaning, ToDoubleFunction<PoolSpec> figure) {
        meters.gauge(name, THREADS, meaning, tags, () -> figure.applyAsDouble(pool.spec()));
    }

    private void outcome(String outcome, ToLongFunction<PoolStats> count) {
        counter("bobbin.ended", "Tasks by outcome", tags.and("outcome", outcome), count);
    }

    private void counter(String name, String meaning, Tags tags, ToLongFunction<PoolStats> count) {
        meters.functionCounter(name, TASKS, meaning, tags, () -> (double) count.applyAsLong(pool.stats()));
    }
}
