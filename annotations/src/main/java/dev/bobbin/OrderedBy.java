package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes one parameter of an {@link Async} method its ordering key. Calls on one pool with equal keys run one at a time,
 * in call order, whichever methods they go to; calls with other keys run beside them.
 *
 * <p>A call holds its key until it has returned, and any stage that it returned is complete. If it waits for a later call
 * with the same key, or its stage does, it fails with an {@code IllegalStateException}. If shutdown cancels it, the calls
 * behind it do not run.
 *
 * <p>Keys are compared with {@code equals}, so an array cannot be one, and a key must not change while its call is
 * pending. {@code null} is a key like any other.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface OrderedBy {}
