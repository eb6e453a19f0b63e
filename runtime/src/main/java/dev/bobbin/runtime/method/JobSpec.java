package dev.bobbin.runtime.method;

import dev.bobbin.rules.Cron;
import dev.bobbin.rules.MethodRules;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code @Scheduled}. The timeout of a run is the {@link MethodSpec}'s.
 *
 * @param zone the zone of a cron expression; null for the system's
 * @param initialDelayNanos the time after the schedule's start before which nothing runs
 * @param enabled false if a setting has switched the job off
 */
public record JobSpec(Timing timing, @Nullable ZoneId zone, long initialDelayNanos, boolean enabled) {
    /** When runs are due. */
    public sealed interface Timing {}

    /** From the start of one run to the start of the next. */
    public record FixedRate(long periodNanos) implements Timing {}

    /** From the end of one run to the start of the next. */
    public record FixedDelay(long delayNanos) implements Timing {}

    /** At the times of an expression. */
    public record OnCron(Cron cron) implements Timing {}

    public static JobSpec fixedRate(Duration period) {
        return of(new FixedRate(MethodRules.positive("fixedRate", period)));
    }

    public static JobSpec fixedDelay(Duration delay) {
        return of(new FixedDelay(MethodRules.positive("fixedDelay", delay)));
    }

    public static JobSpec cron(String expression) {
        return of(new OnCron(Cron.parse(expression)));
    }

    private static JobSpec of(Timing timing) {
        return new JobSpec(timing, null, 0, true);
    }

    public JobSpec withTiming(Timing timing) {
        return new JobSpec(timing, zone, initialDelayNanos, enabled);
    }

    /** Blank text is the system's zone. */
    public JobSpec withZone(String zone) {
        return new JobSpec(timing, zone.isBlank() ? null : Cron.zone(zone), initialDelayNanos, enabled);
    }

    public JobSpec withInitialDelay(Duration delay) {
        return new JobSpec(timing, zone, MethodRules.notNegative("initialDelay", delay), enabled);
    }

    public JobSpec withEnabled(boolean enabled) {
        return new JobSpec(timing, zone, initialDelayNanos, enabled);
    }
}
