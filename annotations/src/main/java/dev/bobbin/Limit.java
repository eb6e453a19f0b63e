package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Limits how many calls of an {@link Async} or {@link Scheduled} method run at once, or how often they start. Give
 * {@link #concurrent}, {@link #rate} or both.
 *
 * <pre>{@code
 * @Async
 * @Limit(concurrent = 3, rate = "50/s", queued = 1000)
 * public Receipt deliver(Event event) { ... }
 * }</pre>
 *
 * <p>A call that may not start yet waits its turn, first come, first served. It holds no thread and does not block its
 * caller, but it counts against its pool's capacity, and its timeout runs. With {@link Retry}, each attempt counts. The
 * limit belongs to the Bobbin, so all facades of the method share it; {@link LimitedBy} keeps one for each key.
 *
 * <p>On a type, this applies to each asynchronous or scheduled method that the type declares, unless the method has a
 * {@code @Limit} of its own. Each gets a separate limit, unless you give a {@link #name}. An override keeps the {@code
 * Limit} of what it overrides, unless it has a nearer one.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Limit {
    /** The most calls at once. A call that returns a stage counts until that is complete. Unlimited unless given. */
    int concurrent() default Integer.MAX_VALUE;

    /** The most starts in a period, such as {@code "50/s"} or {@code "1000/5m"}, spaced evenly. Empty means unlimited. */
    String rate() default "";

    /** How many calls may start together after a quiet time. It needs a {@link #rate}. */
    int burst() default 1;

    /** The most calls that may wait for this limit. One more is rejected. Unless given, only the pool bounds them. */
    int queued() default Integer.MAX_VALUE;

    /**
     * Methods that give the same name share one limit, within one Bobbin. They must all give the same values, and have a
     * {@link LimitedBy} parameter either all or none. Empty means that the limit is the method's own.
     */
    String name() default "";
}
