package dev.bobbin.durable;

import java.time.Instant;

/**
 * A call that will not be attempted again, unless {@link DurableCalls#retry} asks for it.
 *
 * @param id what {@link DurableCalls#retry} and {@link DurableCalls#delete} know it by
 * @param method the name that it was stored under, such as {@code com.acme.Mailer.send}
 * @param attempts how many it has had
 * @param failure the last failure with the start of its stack trace, as text
 * @param diedAt when it was given up
 */
public record DeadCall(String id, String method, int attempts, String failure, Instant diedAt) {}
