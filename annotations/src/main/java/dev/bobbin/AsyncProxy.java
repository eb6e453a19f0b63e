package dev.bobbin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates a stand-in for a class, so that code written against its interfaces gets asynchronous calls without a
 * change. For {@code SmtpMailer implements Mailer}, {@code SmtpMailerProxy} implements {@code Mailer}: it sends the
 * {@link Async} methods to their pools and calls the others directly.
 *
 * <p>The proxy cannot change an interface's signatures, so its asynchronous methods must return {@code void}, {@code
 * Future}, {@code CompletionStage} or {@code CompletableFuture}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface AsyncProxy {}
