package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a method an asynchronous counterpart on a generated facade: {@code Invoices.render} becomes {@code
 * InvoicesAsync.render}. The method itself does not change, and a direct call to it stays synchronous.
 *
 * <p>The facade's method returns {@code void} if this one does; a failure then goes to the failure handler, and a
 * rejection is thrown to the caller. Otherwise it returns a {@code CompletableFuture}, which carries the result, the
 * failure or the rejection. A {@code CompletionStage} that the method returns is chained without holding the worker, and
 * any other {@code Future} is waited for on the worker.
 *
 * <p>On a type, this applies to the public instance methods that the type declares, except record accessors and the
 * methods of {@code Object}. A method's own annotation replaces the type's as a whole. A method that overrides an
 * asynchronous method is asynchronous too.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Async {
    /** The pool that runs the call: {@code "io"}, {@code "cpu"}, or one that you define, for instance with {@link Pool}. */
    String pool() default "io";

    /** What happens to the call when the pool is full. */
    Policy policy() default Policy.POOL_DEFAULT;

    /**
     * How long the call may take, such as {@code "250ms"}, {@code "2s"} or {@code "PT1M30S"}. All waiting counts: for a
     * worker, behind an {@link OrderedBy} key or a {@link Limit}, and between the attempts of a {@link Retry}. After that
     * it fails with a {@code TimeoutException} and a running body is interrupted. Empty means no limit.
     *
     * <p>A stage that the method has returned is then cancelled, unless somebody else is waiting for it. So a method that
     * keeps futures in a cache should return a {@code copy()}.
     */
    String timeout() default "";

    /** Waiting calls with a higher priority start first. Anything but zero needs a {@link QueueOrder#PRIORITY} pool. */
    int priority() default 0;

    /** Whether the facade returns a {@code CompletableFuture<Void>} for a {@code void} method. */
    boolean awaitable() default false;
}
