package dev.bobbin.runtime.dispatch;

import dev.bobbin.rules.Cron;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.engine.Cadence;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** The three timings of {@code @Scheduled}. */
final class Cadences {
    private Cadences() {}

    record FixedDelay(long initialNanos, long delayNanos) implements Cadence {
        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            return Timer.after(now, delayNanos);
        }
    }

    /** Keeps to its grid. A run stands for every time on the grid up to its start. */
    record FixedRate(long initialNanos, long periodNanos) implements Cadence {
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
    static final class OnCron implements Cadence {
        private static final long LONGEST_SLEEP_NANOS = Duration.ofMinutes(1).toNanos();
        private static final Duration SMALL_JUMP = Duration.ofHours(1);

        private final Cron cron;
        private final Clock clock;
        private final ZoneId zone;
        private final long initialNanos;

        /** The wall time up to which every run is accounted for. At first none is, as if after an endless jump back. */
        private Instant settled = Instant.MAX;

        private Instant target = Instant.MAX;

        OnCron(Cron cron, Clock clock, ZoneId zone, long initialNanos) {
            this.cron = cron;
            this.clock = clock;
            this.zone = zone;
            this.initialNanos = initialNanos;
        }

        /** The initial delay is elapsed time, which no jump shortens. The first {@link #confirm} takes aim. */
        @Override
        public long first(long now) {
            return Timer.after(now, initialNanos);
        }

        @Override
        public long next(long due, long started, long now) {
            Instant wall = clock.instant();
            aimAfter(wall.isAfter(target) ? wall : target);
            return confirm(now);
        }

        @Override
        public long confirm(long now) {
            Instant wall = clock.instant();
            if (wall.isBefore(settled.minus(SMALL_JUMP))) {
                aimAfter(wall);
            }
            long left = Durations.nanos(Duration.between(wall, target));
            return Timer.after(now, Math.min(left, LONGEST_SLEEP_NANOS));
        }

        private void aimAfter(Instant instant) {
            settled = instant;
            target = cron.next(instant.atZone(zone)).toInstant();
        }
    }
}
