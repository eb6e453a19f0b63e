package dev.bobbin.spring;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.schedule.Triggers;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;

/**
 * One of Bobbin's pools as Spring's scheduler. A failure is reported at once, and a job goes on after it. Runs of one
 * job never overlap, and have no caller's context. Like Spring's own schedulers, it is an executor too.
 */
public final class BobbinTaskScheduler extends BobbinTaskExecutor implements TaskScheduler {
    /** Creates a scheduler on this pool. */
    public BobbinTaskScheduler(ThreadPool pool) {
        super(pool);
    }

    BobbinTaskScheduler(Supplier<Target> target) {
        super(target);
    }

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        SpringTrigger times = new SpringTrigger(trigger, getClock());
        return times.advance() ? start(task, times) : null;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant startTime) {
        SingleRun run = new SingleRun(pool(), SpringJob.nameOf(task), decorate(task));
        try {
            return pool().schedule(run, nanosUntil(startTime), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException e) {
            throw rejection(e);
        }
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant startTime, Duration period) {
        return start(task, new Triggers.CatchingUp(nanosUntil(startTime), positive(period)));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return start(task, new Triggers.CatchingUp(0, positive(period)));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant startTime, Duration delay) {
        return start(task, new Triggers.FixedDelay(nanosUntil(startTime), positive(delay)));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return start(task, new Triggers.FixedDelay(0, positive(delay)));
    }

    private ScheduledFuture<?> start(Runnable task, dev.bobbin.runtime.schedule.Trigger times) {
        try {
            return new SpringJob(pool(), task, decorate(task), times).start();
        } catch (RejectedExecutionException e) {
            throw rejection(e);
        }
    }

    private long nanosUntil(Instant time) {
        return SpringTrigger.nanosUntil(time, getClock());
    }

    private static long positive(Duration interval) {
        if (interval.isNegative() || interval.isZero()) {
            throw new IllegalArgumentException("A job's interval is " + interval + ". Use more than zero.");
        }
        return Durations.nanos(interval);
    }
}
