package dev.bobbin.micrometer;

import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * The meters of one pool. Prometheus wants all meters of one name to have the same tag keys, and other executors may
 * share the registry. So no {@code executor} meter has a tag of Bobbin's own: methods and outcomes get other names.
 */
final class PoolMeters {
    /** A task that is no facade call is named after its class, and some programs make classes without end. */
    private static final int MOST_METHODS = 1_000;

    private static final String OTHER_METHODS = "other";
    private static final Names POOL_NAMES = new Names("executor.idle", "executor");
    private static final Names METHOD_NAMES = new Names("bobbin.method.wait", "bobbin.method.run");
    private static final String WAITED = "Time from the call to the start of the task";
    private static final String RAN = "Time from the start of the task to its end";
    private static final Times UNTIMED = (waitNanos, runNanos) -> {};

    private final ThreadPool pool;
    private final MeterRegistry registry;
    private final Tags tags;
    private final Timing timing;
    private final List<Meter> meters = new ArrayList<>();
    private final Map<Alarm.Kind, Counter> alarms = new EnumMap<>(Alarm.Kind.class);
    private final Map<String, Times> methods = new ConcurrentHashMap<>();
    private final Times ofPool;
    private boolean removed;

    PoolMeters(ThreadPool pool, MeterRegistry registry, Tags tags, Timing timing) {
        this.pool = pool;
        this.registry = registry;
        this.tags = tags;
        this.timing = timing;
        registerExecutorMeters();
        registerOwnMeters();
        if (timing == Timing.TOTALS) {
            // Added up from the methods when read, which spares each task a second set of counters.
            totals(POOL_NAMES, tags, methods, Map::values);
        }
        ofPool = timing == Timing.NONE || timing == Timing.TOTALS ? UNTIMED : timers(POOL_NAMES, tags);
    }

    void record(String task, long waitNanos, long runNanos) {
        ofPool.record(waitNanos, runNanos);
        Times times = methods.get(task);
        (times != null ? times : timesOfNew(task)).record(waitNanos, runNanos);
    }

    void count(Alarm.Kind kind) {
        Counter counter = alarms.get(kind);
        if (counter != null) {
            counter.increment();
        }
    }

    synchronized void remove() {
        removed = true;
        meters.forEach(registry::remove);
    }

    private void registerExecutorMeters() {
        counter("executor.completed", "Tasks that ran to their end", tags, all -> all.succeeded() + all.failed());
        gauge(
                "executor.active",
                THREADS,
                "Tasks running on workers",
                it -> it.stats().active());
        gauge("executor.queued", TASKS, "Tasks waiting", it -> it.stats().queued());
        gauge("executor.queue.remaining", TASKS, "Room left in the queue", PoolMeters::roomInQueue);
        gauge("executor.pool.size", THREADS, "Workers alive", it -> it.stats().threads());
        gauge(
                "executor.pool.core",
                THREADS,
                "Workers that stay when idle",
                it -> it.spec().coreThreads());
        gauge(
                "executor.pool.max",
                THREADS,
                "The most workers there can be",
                it -> it.spec().maxThreads());
    }

    private void registerOwnMeters() {
        gauge("bobbin.scheduled", TASKS, "Tasks not yet due", it -> it.stats().scheduled());
        counter("bobbin.submitted", "Tasks offered to the pool", tags, PoolStats::submitted);
        counter("bobbin.ran.on.caller", "Tasks that ran on the calling thread", tags, PoolStats::ranOnCaller);
        outcome("succeeded", PoolStats::succeeded);
        outcome("failed", PoolStats::failed);
        outcome("rejected", PoolStats::rejected);
        outcome("discarded", PoolStats::discarded);
        outcome("cancelled", PoolStats::cancelled);
        outcome("timed_out", PoolStats::timedOut);
        for (Alarm.Kind kind : Alarm.Kind.values()) {
            Counter.Builder counter = Counter.builder("bobbin.alarms")
                    .description("Alarms raised")
                    .tags(tags.and("kind", kind.name().toLowerCase(Locale.ROOT)));
            alarms.put(kind, keep(counter.register(registry)));
        }
    }

    private Times timesOfNew(String task) {
        Times other = methods.size() < MOST_METHODS ? null : methods.get(OTHER_METHODS);
        return other != null ? other : registerMethod(task);
    }

    private synchronized Times registerMethod(String task) {
        if (removed) {
            return UNTIMED;
        }
        return methods.computeIfAbsent(methods.size() < MOST_METHODS ? task : OTHER_METHODS, method -> {
            Tags ofMethod = tags.and("method", method);
            if (timing == Timing.DISTRIBUTIONS) {
                return timers(METHOD_NAMES, ofMethod);
            }
            Times totals = new Totals(new LongAdder(), new DoubleAdder(), new DoubleAdder());
            totals(METHOD_NAMES, ofMethod, totals, List::of);
            return totals;
        });
    }

    private static double roomInQueue(ThreadPool pool) {
        return Math.max(0, pool.spec().queueCapacity() - pool.stats().queued());
    }

    private void gauge(String name, String unit, String meaning, ToDoubleFunction<ThreadPool> value) {
        keep(Gauge.builder(name, pool, value)
                .baseUnit(unit)
                .description(meaning)
                .tags(tags)
                .register(registry));
    }

    private void outcome(String outcome, ToLongFunction<PoolStats> count) {
        counter("bobbin.ended", "Tasks by outcome", tags.and("outcome", outcome), count);
    }

    private void counter(String name, String meaning, Tags tags, ToLongFunction<PoolStats> count) {
        keep(FunctionCounter.builder(name, pool, it -> (double) count.applyAsLong(it.stats()))
                .baseUnit(TASKS)
                .description(meaning)
                .tags(tags)
                .register(registry));
    }

    private Times timers(Names names, Tags tags) {
        return new Timers(
                keep(Timer.builder(names.waited).description(WAITED).tags(tags).register(registry)),
                keep(Timer.builder(names.ran).description(RAN).tags(tags).register(registry)));
    }

    /** The registry holds {@code source} weakly, so it has to be something that this object keeps. */
    private <S> void totals(Names names, Tags tags, S source, Function<S, Collection<Times>> parts) {
        ToLongFunction<S> count = it -> (long) sum(parts.apply(it), Totals::count);
        ToDoubleFunction<S> waited = it -> sum(parts.apply(it), Totals::waited);
        ToDoubleFunction<S> ran = it -> sum(parts.apply(it), Totals::ran);
        keep(FunctionTimer.builder(names.waited, source, count, waited, NANOSECONDS)
                .description(WAITED)
                .tags(tags)
                .register(registry));
        keep(FunctionTimer.builder(names.ran, source, count, ran, NANOSECONDS)
                .description(RAN)
                .tags(tags)
                .register(registry));
    }

    private static double sum(Collection<Times> parts, Function<Totals, Number> figure) {
        return parts.stream()
                .mapToDouble(part -> figure.apply((Totals) part).doubleValue())
                .sum();
    }

    private <M extends Meter> M keep(M meter) {
        meters.add(meter);
        return meter;
    }

    private record Names(String waited, String ran) {}

    private interface Times {
        void record(long waitNanos, long runNanos);
    }

    private record Timers(Timer waited, Timer ran) implements Times {
        @Override
        public void record(long waitNanos, long runNanos) {
            waited.record(waitNanos, NANOSECONDS);
            ran.record(runNanos, NANOSECONDS);
        }
    }

    /**
     * Much cheaper than two timers, each of which reads the wall clock and keeps a maximum that all threads share. The
     * sums are doubles: with 10,000 tasks always waiting, a long would overflow in eleven days.
     */
    private record Totals(LongAdder count, DoubleAdder waited, DoubleAdder ran) implements Times {
        @Override
        public void record(long waitNanos, long runNanos) {
            count.increment();
            waited.add((double) waitNanos);
            ran.add((double) runNanos);
        }
    }
}
