package dev.bobbin.micrometer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.micrometer.BobbinMetrics.Timing;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/**
 * The waiting and running times of one pool's tasks, for the pool and for each method.
 *
 * <p>The names {@code executor} and {@code executor.idle} are shared with every monitored executor, so they are only ever
 * given to real timers: a registry rejects a function timer beside one, and so does Prometheus beside a histogram. They
 * also stay in the registry, as Micrometer leaves them, since nothing tells whether another executor records there.
 */
final class TaskTimers {
    /** A task that is no facade call is named after its class, and some programs make classes without end. */
    private static final int MOST_METHODS = 1_000;

    private static final String OTHER_METHODS = "other";
    private static final String WAITED = "Time from the call to the start of the task";
    private static final String RAN = "Time from the start of the task to its end";
    private static final Times UNTIMED = (waitNanos, runNanos) -> {};

    // What ExecutorServiceMetrics.monitor wraps a task in: the first records both times, the second only the run.
    private static final String SUBMITTED_BY_MONITOR = "io.micrometer.core.instrument.internal.Timed";
    private static final String SCHEDULED_BY_MONITOR = Timer.class.getName();

    private final MeterRegistry registry;
    private final Meters meters;
    private final Tags tags;
    private final Timing timing;
    private final Timers ofPool;
    private final Map<String, Times> methods = new ConcurrentHashMap<>();
    private boolean removed;

    TaskTimers(SharedMeters shared, Tags tags, Timing timing) {
        this.registry = shared.registry();
        this.meters = new Meters(shared);
        this.tags = tags;
        this.timing = timing;
        ofPool = new Timers(
                meters.lastingTimer("executor.idle", WAITED, tags), meters.lastingTimer("executor", RAN, tags));
    }

    void record(String task, long waitNanos, long runNanos) {
        Times times = methods.get(task);
        (times != null ? times : timesOfNew(task)).record(waitNanos, runNanos);
    }

    synchronized void remove() {
        removed = true;
        meters.remove();
    }

    private Times timesOfNew(String task) {
        Times other = hasOwnName(task) ? null : methods.get(OTHER_METHODS);
        return other != null ? other : register(task);
    }

    private boolean hasOwnName(String task) {
        return methods.size() < MOST_METHODS
                || task.startsWith(SUBMITTED_BY_MONITOR)
                || task.startsWith(SCHEDULED_BY_MONITOR);
    }

    private synchronized Times register(String task) {
        if (removed) {
            return UNTIMED;
        }
        return methods.computeIfAbsent(
                hasOwnName(task) ? task : OTHER_METHODS,
                method -> new Both(notYetRecorded(method), registerMethod(tags.and("method", method))));
    }

    private Times registerMethod(Tags ofMethod) {
        if (timing == Timing.DISTRIBUTIONS) {
            return new Timers(
                    meters.timer("bobbin.method.wait", WAITED, ofMethod),
                    meters.timer("bobbin.method.run", RAN, ofMethod));
        }
        Totals method = new Totals(new LongAdder(), new DoubleAdder(), new DoubleAdder());
        meters.functionTimer("bobbin.method.wait", WAITED, ofMethod, method.count::doubleValue, method.waited::sum);
        meters.functionTimer("bobbin.method.run", RAN, ofMethod, method.count::doubleValue, method.ran::sum);
        return method;
    }

    /** Leaves out what a monitor of this pool records in the pool's own timers. */
    private Times notYetRecorded(String task) {
        if (task.startsWith(SUBMITTED_BY_MONITOR) && isMonitored()) {
            return UNTIMED;
        }
        if (task.startsWith(SCHEDULED_BY_MONITOR) && isMonitored()) {
            return (waitNanos, runNanos) -> ofPool.waited.record(waitNanos, NANOSECONDS);
        }
        return ofPool;
    }

    /** A monitor registers this counter before it wraps any task, with the same tags as the timers that it uses. */
    private boolean isMonitored() {
        return registry.find("executor.scheduled.once").counters().stream()
                .anyMatch(counter ->
                        counter.getId().getTags().equals(ofPool.ran.getId().getTags()));
    }

    private interface Times {
        void record(long waitNanos, long runNanos);
    }

    private record Both(Times pool, Times method) implements Times {
        @Override
        public void record(long waitNanos, long runNanos) {
            pool.record(waitNanos, runNanos);
            method.record(waitNanos, runNanos);
        }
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
