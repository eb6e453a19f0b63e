package dev.bobbin.runtime.schedule;

import dev.bobbin.rules.Cron;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The timings of periodic jobs. */
public final class Triggers {
    private Triggers() {}

    public static Trigger of(JobSpec job, Clock wallClock) {
        long initial = job.initialDelayNanos();
        if (job.timing() instanceof JobSpec.FixedRate rate) {
            return new FixedRate(initial, rate.periodNanos());
        } else if (job.timing() instanceof JobSpec.FixedDelay delay) {
            return new FixedDelay(initial, delay.delayNanos());
        }
        ZoneId zone = job.zone() != null ? job.zone() : ZoneId.systemDefault();
        return new OnCron(((JobSpec.OnCron) job.timing()).cron(), wallClock, zone, initial);
    }

    private static String every(long nanos) {
        return "every " + Durations.format(Duration.ofNanos(nanos));
    }

    public record FixedDelay(long initialNanos, long delayNanos) implements Trigger {
        @Override
        public String describe() {
            return Durations.format(Duration.ofNanos(delayNanos)) + " after each run";
        }

        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            return Timer.after(now, delayNanos);
        }
    }

    /** The fixed rate that the executor's interface promises: late runs are made up one after another. */
    public record CatchingUp(long initialNanos, long periodNanos) implements Trigger {
        @Override
        public String describe() {
            return every(periodNanos);
        }

        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            return Timer.after(due, periodNanos);
        }
    }

    /** Keeps to its grid. A run stands for every time on the grid up to its start. */
    record FixedRate(long initialNanos, long periodNanos) implements Trigger {
        @Override
        public String describe() {
            return every(periodNanos);
        }

        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            return Timer.after(started - (started - due) % periodNanos, periodNanos);
        }
    }

    /**
     * Follows the wall clock, whose jumps the timer's clock does not share, so it never sleeps long without looking.
     * After a jump forward, one run stands for all that were passed. After a small one back, such as a time server makes,
     * no run is repeated. A large one back means that the clock was wrong, and the job starts afresh from the new time.
     */
    public static final class OnCron implements Trigger {
        private static final long MAX_SLEEP_NANOS = Duration.ofMinutes(1).toNanos();
        private static final Duration SMALL_JUMP = Duration.ofHours(1);

        private final Cron cron;
        private final Clock clock;
        private final ZoneId zone;
        private final long initialNanos;

        /** The wall time up to which every run is accounted for. At first none is, as if after an endless jump back. */
        private Instant settled = Instant.MAX;

        private Instant target = Instant.MAX;

        public OnCron(Cron cron, Clock clock, ZoneId zone, long initialNanos) {
            this.cron = cron;
            this.clock = clock;
            this.zone = zone;
            this.initialNanos = initialNanos;
        }

        @Override
        public String describe() {
            return "cron " + cron + " " + zone;
        }

        /** The initial delay is elapsed time, which no jump shortens. The first {@link #confirm} computes the target time. */
        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            Instant wall = clock.instant();
            targetAfter(wall.isAfter(target) ? wall : target);
            return confirm(now);
        }

        @Override
        public long confirm(long now) {
            Instant wall = clock.instant();
            if (wall.isBefore(settled.minus(SMALL_JUMP))) {
                targetAfter(wall);
            }
            long left = Durations.nanos(Duration.between(wall, target));
            return Timer.after(now, Math.min(left, MAX_SLEEP_NANOS));
        }

        @Override
        public long dueAt(long deadline, long now) {
            return target.equals(Instant.MAX)
                    ? deadline
                    : Timer.after(now, Durations.nanos(Duration.between(clock.instant(), target)));
        }

        @Override
        public @Nullable Instant wallTime() {
            return target.equals(Instant.MAX) ? null : target;
        }

        private void targetAfter(Instant instant) {
            settled = instant;
            target = cron.next(instant.atZone(zone)).toInstant();
        }
    }
}
