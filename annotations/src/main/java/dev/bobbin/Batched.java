package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gathers single calls into batches for an {@link Async} method that takes a collection.
 *
 * <pre>{@code
 * @Async(pool = "db")
 * @Batched(maxSize = 200)
 * public Map<Long, User> load(List<Long> ids) { ... }    // The facade has CompletableFuture<User> load(Long id).
 * }</pre>
 *
 * <p>The method takes one {@code List}, {@code Set} or {@code Collection}, and the facade's method takes one element in
 * its place. The method returns one of these, or a {@code CompletionStage} of one:
 *
 * <ul>
 *   <li>{@code void}, or for a stage {@code Void}.
 *   <li>A {@code List} with a result for each element, in the elements' order. One of another length fails every call of
 *       the batch.
 *   <li>A {@code Map} from elements to results. Equal elements are asked for once, and a missing one gives {@code null}.
 * </ul>
 *
 * <p>An exception fails every call of the batch. One batch runs at a time, in call order, unless {@link Limit#concurrent}
 * allows more. {@link Retry} and {@link CircuitBreaker} apply to the batch, and {@link Async#timeout} to each call. A
 * batch serves many callers, so it runs with none of their contexts, and cannot have an {@link OrderedBy} or {@link
 * LimitedBy} key. An override of a batched method is batched too.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Batched {
    /** The most elements in one batch. */
    int maxSize() default 100;

    /**
     * How long a call may wait for others to join it. At zero a lone call starts at once, and calls gather only while a
     * batch runs.
     */
    String maxDelay() default "0";
}
