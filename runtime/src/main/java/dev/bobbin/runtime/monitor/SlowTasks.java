package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.monitor.Siren.Trouble;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds tasks that run too long, by seeing a worker in the same one tick after tick. Time counts from the first
 * sighting, so an alarm is never early. Each method has an alarm of its own, so that one slow method hides no other.
 */
final class SlowTasks {
    private static final int MOST_METHODS = 100;

    private final Probe probe;
    private final Consumer<Alarm> out;
    private final Map<String, Siren> sirens = new HashMap<>();
    private Map<Worker, Sighting> sightings = Map.of();

    SlowTasks(Probe probe, Consumer<Alarm> out) {
        this.probe = probe;
        this.out = out;
    }

    void tick(Duration threshold, long now) {
        sightings = threshold.isZero() ? Map.of() : lookAgain(now);
        long nanos = Durations.nanos(threshold);
        for (Sighting sighting : sightings.values()) {
            if (now - sighting.since >= nanos) {
                report(sighting, threshold, now);
            }
        }
        // A siren that has just heard of trouble takes no notice.
        sirens.values().forEach(siren -> siren.clear(now));
        sirens.values().removeIf(siren -> siren.isSpent(now));
    }

    void end(boolean closed) {
        sightings = Map.of();
        sirens.values().forEach(siren -> siren.end(closed));
    }

    private Map<Worker, Sighting> lookAgain(long now) {
        Map<Worker, Sighting> next = new HashMap<>();
        for (Worker worker : probe.workers().started()) {
            Sighting earlier = sightings.get(worker);
            Sighting latest = Sighting.of(worker, now);
            if (latest != null) {
                next.put(worker, earlier != null && earlier.isOfSameRun(latest) ? earlier : latest);
            }
        }
        return next;
    }

    private void report(Sighting slow, Duration threshold, long now) {
        String task = TaskNames.of(slow.task);
        if (sirens.size() >= MOST_METHODS && !sirens.containsKey(task)) {
            return;
        }
        Siren siren = sirens.computeIfAbsent(
                task,
                name -> new Siren(
                        probe.pool().name(), Alarm.Kind.SLOW_TASK, "no longer has a slow run of " + name + ".", out));
        siren.trouble(now, () -> {
            Thread thread = slow.worker.thread();
            List<StackTraceElement> stack = List.of(thread.getStackTrace());
            // If the task has ended meanwhile, the stack is another's.
            boolean itsOwn = slow.isOfSameRun(Sighting.of(slow.worker, now));
            return new Trouble(
                    "has been running " + task + " on thread \"" + thread.getName()
                            + "\" for longer than its slowTaskAlarm of " + Durations.format(threshold) + ".",
                    List.of(task),
                    itsOwn ? stack : List.of());
        });
    }

    /** A worker inside its outermost task. */
    private record Sighting(Worker worker, Object task, long starts, long since) {
        static @Nullable Sighting of(Worker worker, long now) {
            List<Object> running = worker.running();
            return running.isEmpty() ? null : new Sighting(worker, running.get(0), worker.starts(), now);
        }

        /** A task runs once, and may start others inside it. One bare {@code Runnable} may run many times. */
        boolean isOfSameRun(@Nullable Sighting later) {
            return later != null && later.task == task && (task instanceof Task || later.starts == starts);
        }
    }
}
