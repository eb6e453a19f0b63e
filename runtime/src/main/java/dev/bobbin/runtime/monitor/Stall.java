package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.monitor.Siren.Trouble;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Suspects a stall when tasks wait and the workers start and end none. Refusals, cancellations and tasks that run on
 * their callers all go on around a deadlock, so none of them counts as progress.
 */
final class Stall {
    private static final int MOST_TASKS_LOOKED_AT = 100;
    private static final int MOST_NAMES = 8;

    private final Probe probe;
    private final Siren siren;
    private boolean waited;
    private long finished;
    private long fingerprint;
    private long movedAt;

    Stall(Probe probe, Consumer<Alarm> out) {
        this.probe = probe;
        siren = new Siren(probe.pool().name(), Alarm.Kind.STALL, "no longer seems stalled.", out);
    }

    void tick(Duration threshold, PoolStats stats, long now) {
        boolean waits =
                !threshold.isZero() && stats.queued() > 0 && !probe.pool().isPaused();
        boolean standsStill = waits && !hasMoved() && waited;
        waited = waits;
        if (!standsStill) {
            movedAt = now;
        }
        if (standsStill && now - movedAt >= Durations.nanos(threshold)) {
            siren.trouble(now, () -> describe(threshold, stats));
        } else {
            siren.clear(now);
        }
    }

    void end(boolean closed) {
        waited = false;
        siren.end(closed);
    }

    private boolean hasMoved() {
        // Who the workers are matters too: a virtual thread starts one task, and so does its successor.
        long print = 0;
        for (Worker worker : probe.workers().started()) {
            print = 31 * (31 * (31 * print + System.identityHashCode(worker)) + worker.starts()) + worker.bodies();
        }
        long count = probe.finished();
        boolean moved = print != fingerprint || count > finished;
        fingerprint = print;
        finished = Math.max(finished, count);
        return moved;
    }

    private Trouble describe(Duration threshold, PoolStats stats) {
        List<Object> running = new ArrayList<>();
        List<StackTraceElement> stack = List.of();
        for (Worker worker : probe.workers().started()) {
            running.addAll(worker.running());
            if (stack.isEmpty() && !running.isEmpty()) {
                stack = List.of(worker.thread().getStackTrace());
            }
        }
        List<Object> waiting = new ArrayList<>();
        probe.queue().peek(waiting, MOST_TASKS_LOOKED_AT);
        List<String> tasks = new ArrayList<>(names(running));
        tasks.addAll(names(waiting));
        return new Trouble(
                "may be stalled: tasks wait, and none has started or ended for " + Durations.format(threshold)
                        + ". Running: " + names(running) + ". Waiting: "
                        + (waiting.isEmpty() ? "calls whose @OrderedBy key is held" : names(waiting)) + " (" + stats
                        + "). If the running tasks wait for the others, use Futures.all in place of allOf, or give"
                        + " those a pool of their own. If they are only slow, raise stallAlarm.",
                tasks,
                stack);
    }

    private static List<String> names(List<Object> tasks) {
        return tasks.stream().map(TaskNames::of).distinct().limit(MOST_NAMES).toList();
    }
}
