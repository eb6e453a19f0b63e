package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps the calls of an {@link Async} method, or the ticks of a {@link Scheduled} one, in a database. It needs {@code
 * bobbin-durable}, and a Bobbin that was given a {@code DurableCalls}.
 *
 * <pre>{@code
 * @Async(pool = "mail")
 * @Durable
 * @Retry(attempts = 10, delay = "5s", maxDelay = "1h")
 * public void send(String to, Receipt receipt) { ... }
 * }</pre>
 *
 * <p>When the facade's method returns, the call is committed. It then runs <b>at least once</b>, on any started node that
 * has the method, so the body must be safe to repeat. A job runs once per tick across all nodes.
 *
 * <p>The method returns {@code void}, or a {@code CompletionStage<Void>} that is waited for; the facade's method is {@code
 * void}. Arguments are stored as JSON, by parameter name. {@link Retry}'s count and delays outlast a restart, and without
 * it a call gets 10 attempts over about a day. A {@code timeout} applies to each attempt, from its start. {@link Limit}
 * and {@link CircuitBreaker} count per node. An override of a durable method is durable too.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Durable {
    /**
     * The name that stored calls know the method by. Empty means the type's canonical name, a dot and the method's name.
     * Give the former name when you rename or move a method, and give overloads names of their own.
     */
    String name() default "";
}
