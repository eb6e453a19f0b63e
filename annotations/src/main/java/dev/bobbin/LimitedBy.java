package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps the {@link Limit} and the {@link CircuitBreaker} of an {@link Async} method separately for each value of one
 * parameter, so that one slow or dead customer, say, does not hold up the others. The method needs at least one of the
 * two. The same parameter, or another, may be {@link OrderedBy}.
 *
 * <p>Keys are compared with {@code equals}, so an array cannot be one, and a key must not change. {@code null} is a key
 * like any other. An idle key's state is released. An override keeps the key of what it overrides.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface LimitedBy {}
