package dev.bobbin.spring;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.snapshot.JobSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.TriggerContext;
import org.springframework.scheduling.config.ScheduledTask;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.scheduling.config.TaskExecutionOutcome;
import org.springframework.scheduling.config.TaskExecutionOutcome.Status;
import org.springframework.scheduling.config.TaskSchedulerRouter;
import org.springframework.scheduling.config.TriggerTask;

/**
 * Shows the jobs of Bobbin's {@code @Scheduled} in Actuator's {@code scheduledtasks}. Only a registrar can make a {@link
 * ScheduledTask}, so each is put through one whose scheduler runs nothing.
 */
final class ActuatorJobs implements ScheduledTaskHolder {
    private final Bobbin bobbin;

    ActuatorJobs(Bobbin bobbin) {
        this.bobbin = bobbin;
    }

    @Override
    public Set<ScheduledTask> getScheduledTasks() {
        ScheduledTaskRegistrar registrar = new ScheduledTaskRegistrar();
        registrar.setTaskScheduler(new TaskSchedulerRouter() {
            @Override
            public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger times) {
                Instant next = ((Times) times).job().nextRun();
                return next == null ? null : new NextRun(next);
            }
        });
        Set<ScheduledTask> tasks = new LinkedHashSet<>();
        for (JobSnapshot job : bobbin.snapshot().jobs()) {
            // Those without a key were scheduled in code. Spring lists the ones that are its own.
            if (job.enabledKey() != null) {
                tasks.add(registrar.scheduleTriggerTask(new Listed(job)));
            }
        }
        return tasks;
    }

    private static final class Listed extends TriggerTask {
        private final JobSnapshot job;

        Listed(JobSnapshot job) {
            super(new Name(job.name()), new Times(job));
            this.job = job;
        }

        @Override
        public TaskExecutionOutcome getLastExecutionOutcome() {
            Status status =
                    job.lastRun() == null ? Status.NONE : job.lastFailure() == null ? Status.SUCCESS : Status.ERROR;
            return new TaskExecutionOutcome(job.lastRun(), status, null);
        }
    }

    private record Name(String text) implements Runnable {
        @Override
        public void run() {
            throw new UnsupportedOperationException("This only describes the job " + text + ". Use Bobbin.runJob.");
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private record Times(JobSnapshot job) implements Trigger {
        @Override
        public @Nullable Instant nextExecution(TriggerContext history) {
            return job.nextRun();
        }

        @Override
        public String toString() {
            return job.enabled() ? job.schedule() : job.schedule() + ", switched off";
        }
    }

    private static final class NextRun extends FutureTask<Boolean> implements ScheduledFuture<Boolean> {
        private final Instant time;

        NextRun(Instant time) {
            super(() -> true);
            this.time = time;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(Duration.between(Instant.now(), time));
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }
    }
}
