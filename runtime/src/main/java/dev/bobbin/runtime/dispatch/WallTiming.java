package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.durable.JobTiming;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodEntry;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** The timings of {@code @Scheduled} by the wall clock, which is the only one that nodes share. */
final class WallTiming implements JobTiming {
    private final MethodEntry method;

    WallTiming(MethodEntry method) {
        this.method = method;
    }

    @Override
    public String describe() {
        JobSpec job = job();
        if (job.timing() instanceof JobSpec.FixedRate rate) {
            return "fixedRate " + Duration.ofNanos(rate.periodNanos());
        } else if (job.timing() instanceof JobSpec.FixedDelay delay) {
            return "fixedDelay " + Duration.ofNanos(delay.delayNanos());
        }
        return "cron " + ((JobSpec.OnCron) job.timing()).cron() + " " + zone(job);
    }

    @Override
    public boolean isEnabled() {
        return job().enabled();
    }

    @Override
    public Duration initialDelay() {
        return Duration.ofNanos(job().initialDelayNanos());
    }

    @Override
    public Instant first(Instant now) {
        return job().timing() instanceof JobSpec.OnCron ? next(now, now, now) : now;
    }

    @Override
    public Instant next(Instant due, Instant started, Instant ended) {
        JobSpec job = job();
        if (job.timing() instanceof JobSpec.FixedRate rate) {
            Duration period = Duration.ofNanos(rate.periodNanos());
            long missed = Math.max(0, Duration.between(due, started).dividedBy(period));
            return due.plus(period.multipliedBy(missed + 1));
        } else if (job.timing() instanceof JobSpec.FixedDelay delay) {
            return ended.plusNanos(delay.delayNanos());
        }
        Instant after = ended.isAfter(due) ? ended : due;
        return ((JobSpec.OnCron) job.timing())
                .cron()
                .next(after.atZone(zone(job)))
                .toInstant();
    }

    private JobSpec job() {
        return requireNonNull(method.spec().job());
    }

    private static ZoneId zone(JobSpec job) {
        return job.zone() != null ? job.zone() : ZoneId.systemDefault();
    }
}
