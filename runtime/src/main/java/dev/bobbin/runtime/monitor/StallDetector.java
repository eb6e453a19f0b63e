package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.monitor.AlarmDebouncer.Trouble;
import dev.bobbin.runtime.task.Awaited;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Suspects a stall when tasks wait for a worker and the workers start and end none. Rejections, cancellations and tasks that run on
 * their callers all go on around a deadlock, so none of them counts as progress.
 */
final class StallDetector {
    private static final int MAX_TASKS_LOOKED_AT = 100;
    private static final int MAX_NAMES = 8;

    private final PoolSampler sampler;
    private final AlarmDebouncer debouncer;
    private boolean waited;
    private long finished;
    private long fingerprint;
    private long movedAt;

    StallDetector(PoolSampler sampler, Consumer<Alarm> out) {
        this.sampler = sampler;
        debouncer = new AlarmDebouncer(sampler.pool().name(), Alarm.Kind.STALL, "no longer seems stalled.", out);
    }

    void tick(Duration threshold, PoolStats stats, long now) {
        boolean waits = !threshold.isZero() && stats.queued() > 0 && sampler.hasBacklog();
        boolean standsStill = waits && !hasMoved() && waited;
        waited = waits;
        if (!standsStill) {
            movedAt = now;
        }
        boolean overdue = standsStill && now - movedAt >= Durations.nanos(threshold);
        if (overdue && aWorkerWaitsForTime()) {
            // The clock will move things on.
            movedAt = now;
            overdue = false;
        }
        if (overdue) {
            debouncer.trouble(now, () -> describe(threshold, stats));
        } else {
            debouncer.clear(now);
        }
    }

    void end(boolean closed) {
        waited = false;
        debouncer.end(closed);
    }

    private boolean hasMoved() {
        // Who the workers are matters too: a virtual thread starts one task, and so does its successor.
        long print = 0;
        for (Worker worker : sampler.workers().started()) {
            print = 31 * (31 * (31 * print + System.identityHashCode(worker)) + worker.starts()) + worker.bodies();
        }
        long count = sampler.finished();
        boolean moved = print != fingerprint || count > finished;
        fingerprint = print;
        finished = Math.max(finished, count);
        return moved;
    }

    private boolean aWorkerWaitsForTime() {
        for (Worker worker : sampler.workers().started()) {
            if (worker.outermost() instanceof Task<?> task
                    && Awaited.by(task, Awaited.Until.THE_END).isTime()) {
                return true;
            }
        }
        return false;
    }

    private Trouble describe(Duration threshold, PoolStats stats) {
        List<Object> running = new ArrayList<>();
        List<StackTraceElement> stack = List.of();
        for (Worker worker : sampler.workers().started()) {
            running.addAll(worker.running());
            if (stack.isEmpty() && !running.isEmpty()) {
                stack = List.of(worker.thread().getStackTrace());
            }
        }
        List<Object> waiting = new ArrayList<>();
        sampler.queue().peek(waiting, MAX_TASKS_LOOKED_AT);
        List<String> tasks = new ArrayList<>(names(running));
        tasks.addAll(names(waiting));
        return new Trouble(
                "may be stalled: tasks wait for a worker, and none has started or ended for "
                        + Durations.format(threshold)
                        + ". Running: " + names(running) + ". Waiting: "
                        + names(waiting)
                        + " (" + stats
                        + "). If the running tasks wait for the others, use Futures.all in place of allOf, or give"
                        + " those a pool of their own. If they are only slow, raise stallAlarm.",
                tasks,
                stack);
    }

    private static List<String> names(List<Object> tasks) {
        return tasks.stream().map(TaskNames::of).distinct().limit(MAX_NAMES).toList();
    }
}
