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

    /** The timer's clock does not follow the wall clock's jumps, so this never sleeps long without looking at it. */
    static final class OnCron implements Cadence {
        private static final long LONGEST_SLEEP_NANOS = Duration.ofMinutes(1).toNanos();

        private final Cron cron;
        private final Clock clock;
        private final ZoneId zone;
        private final Duration initialDelay;
        private Instant target = Instant.MIN;

        OnCron(Cron cron, Clock clock, ZoneId zone, Duration initialDelay) {
            this.cron = cron;
            this.clock = clock;
            this.zone = zone;
            this.initialDelay = initialDelay;
        }

        @Override
        public long first(long now) {
            return aimAfter(clock.instant().plus(initialDelay), now);
        }

        @Override
        public long next(long due, long started, long now) {
            Instant wall = clock.instant();
            return aimAfter(wall.isAfter(target) ? wall : target, now);
        }

        @Override
        public long confirm(long now) {
            long left = Durations.nanos(Duration.between(clock.instant(), target));
            return Timer.after(now, Math.min(left, LONGEST_SLEEP_NANOS));
        }

        private long aimAfter(Instant instant, long now) {
            target = cron.next(instant.atZone(zone)).toInstant();
            return confirm(now);
        }
    }
}
