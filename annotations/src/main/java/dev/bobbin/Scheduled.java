package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a method without parameters again and again. A class {@code Reports} with such methods gets a generated {@code
 * ReportsSchedule}, whose {@code start()} begins the jobs and whose {@code close()} stops them.
 *
 * <p>Give exactly one of {@link #fixedRate}, {@link #fixedDelay} and {@link #cron}. Durations are text such as {@code
 * "250ms"}, {@code "5m"} or {@code "PT1H30M"}. A job never overlaps itself, and goes on after a failed run, whose failure
 * goes to the failure handler. If the method returns a future, the run lasts until that future is complete.
 *
 * <p>{@link Retry}, {@link Limit} and {@link CircuitBreaker} apply to each run.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Scheduled {
    /** The pool that runs the job. */
    String pool() default "io";

    /** The time from the start of one run to the start of the next. */
    String fixedRate() default "";

    /** The time from the end of one run to the start of the next. */
    String fixedDelay() default "";

    /** A cron expression of five fields, or six with seconds first, or a macro such as {@code "@daily"}. */
    String cron() default "";

    /** The time after {@code start()} before which nothing runs. Empty means none. */
    String initialDelay() default "";

    /** The time zone of {@link #cron}, such as {@code "Europe/Paris"}. Empty means the system's. */
    String zone() default "";

    /**
     * How long one run may take from when it falls due, waiting and retries included. After that it fails with a {@code
     * TimeoutException} and a running body is interrupted; the job goes on. Empty means no limit.
     */
    String timeout() default "";
}
