package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs an {@link Async} or {@link Scheduled} method again when it fails, after a delay that grows with each attempt.
 *
 * <pre>{@code
 * @Async
 * @Retry(attempts = 5, delay = "200ms", on = IOException.class, recover = "park")
 * public Receipt deliver(Event event) throws IOException { ... }
 *
 * Receipt park(Event event, Throwable cause) { ... }
 * }</pre>
 *
 * <p>An attempt fails if the method throws, or if the stage or future that it returns fails. No thread waits between
 * attempts, and two attempts of one call never overlap. The call keeps its {@link OrderedBy} key and its context
 * throughout, and its timeout covers all attempts together. The caller gets the last failure, with earlier ones
 * suppressed. Each attempt passes the method's {@link CircuitBreaker} and then its {@link Limit}.
 *
 * <p>On a type, this applies to each asynchronous or scheduled method that the type declares, unless the method has a
 * {@code @Retry} of its own. An override keeps the {@code @Retry} of what it overrides, unless it has a nearer one.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Retry {
    /** The most attempts, the first included. */
    int attempts() default 3;

    /** The wait before the second attempt. Given alone, it raises {@link #maxDelay} to fit. */
    String delay() default "100ms";

    /** How many times longer each later wait is than the one before. 1 keeps them all the same. */
    double multiplier() default 2;

    /** The longest wait. Given alone, it lowers {@link #delay} to fit. */
    String maxDelay() default "30s";

    /** The fraction by which each wait varies at random, either way, so that calls which failed together spread out. */
    double jitter() default 0.2;

    /**
     * How long one attempt may run. After that it is interrupted, and has failed with a {@code TimeoutException}, which is
     * retried even if {@link #on} does not list it. Empty means no limit.
     */
    String attemptTimeout() default "";

    /** The failures to retry, with their subtypes. An {@code Error} is never retried. */
    Class<? extends Throwable>[] on() default Exception.class;

    /** The failures not to retry, with their subtypes, although {@link #on} covers them. */
    Class<? extends Throwable>[] except() default {};

    /**
     * The name of a method of the same type whose result becomes the call's when the last attempt has failed. Empty means
     * none.
     *
     * <p>It takes the same parameters and then the cause, and gives the same kind of result, directly or in a stage or
     * future. If it declares the cause as something narrower than {@code Throwable}, any other failure goes to the
     * caller. It must not be private or static.
     */
    String recover() default "";
}
