package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Stops running an {@link Async} or {@link Scheduled} method for a while when too many of its attempts fail.
 *
 * <pre>{@code
 * @Async
 * @CircuitBreaker(failureRate = 0.25, openFor = "1m")
 * public Receipt deliver(Event event) throws IOException { ... }
 * }</pre>
 *
 * <p>While the breaker is open, an attempt fails at once with {@code dev.bobbin.pool.CircuitOpenException}. After {@link
 * #openFor}, one attempt is let through: if it succeeds the breaker closes, and otherwise it stays open. The breaker
 * belongs to the Bobbin, so all facades of the method share it; {@link LimitedBy} keeps one for each key.
 *
 * <p>On a type, this applies to each asynchronous or scheduled method that the type declares, unless the method has a
 * {@code @CircuitBreaker} of its own. Each gets a separate breaker, unless you give a {@link #name}. An override keeps
 * the {@code @CircuitBreaker} of what it overrides, unless it has a nearer one.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface CircuitBreaker {
    /** The fraction of the {@link #window} that must have failed for the breaker to open: above 0, and at most 1. */
    double failureRate() default 0.5;

    /** How many of the latest attempts count. The breaker does not open before it has seen that many. */
    int window() default 20;

    /** How long the breaker stays open before it lets one attempt through. */
    String openFor() default "30s";

    /** The failures that count, with their subtypes. */
    Class<? extends Throwable>[] on() default Exception.class;

    /** The failures that do not count, with their subtypes, although {@link #on} covers them. */
    Class<? extends Throwable>[] except() default {};

    /**
     * Methods that give the same name share one breaker, within one Bobbin. They must all give the same values, and have
     * a {@link LimitedBy} parameter either all or none. Empty means that the breaker is the method's own.
     */
    String name() default "";
}
