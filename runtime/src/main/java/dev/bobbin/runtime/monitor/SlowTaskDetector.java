package dev.bobbin.runtime.monitor;

import dev.bobbin.pool.Alarm;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.monitor.AlarmDebouncer.Trouble;
import dev.bobbin.runtime.task.TaskNames;
import dev.bobbin.runtime.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds tasks that run too long, by seeing a worker in the same one tick after tick. Time counts from the first
 * sighting, so an alarm is never early.
 */
final class SlowTaskDetector {
    private final PoolSampler sampler;
    private final AlarmsByMethod alarms;

    SlowTaskDetector(PoolSampler sampler, Consumer<Alarm> out) {
        this.sampler = sampler;
        alarms = new AlarmsByMethod(sampler.pool().name(), Alarm.Kind.SLOW_TASK, "no longer has a slow run of ", out);
    }

    void tick(Duration threshold, long now) {
        long nanos = Durations.nanos(threshold);
        for (Worker worker : nanos == 0 ? List.<Worker>of() : sampler.workers().started()) {
            Object task = worker.outermost();
            Worker.Sighting run = worker.sight(now);
            if (task != null && run != null && now - run.since() >= nanos) {
                report(worker, run, TaskNames.of(task), threshold, now);
            }
        }
        alarms.clearOthers(now);
    }

    void end(boolean closed) {
        alarms.end(closed);
    }

    private void report(Worker worker, Worker.Sighting run, String task, Duration threshold, long now) {
        alarms.trouble(task, now, () -> {
            Thread thread = worker.thread();
            List<StackTraceElement> stack = List.of(thread.getStackTrace());
            // If the task has ended meanwhile, the stack is another's.
            boolean itsOwn = worker.sight(now) == run;
            return new Trouble(
                    "has been running " + task + " on thread \"" + thread.getName()
                            + "\" for longer than its slowTaskAlarm of " + Durations.format(threshold) + ".",
                    List.of(task),
                    itsOwn ? stack : List.of());
        });
    }
}
