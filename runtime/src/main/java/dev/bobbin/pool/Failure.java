package dev.bobbin.pool;

/**
 * A task's failure. It never holds the task's arguments.
 *
 * @param pool the name of the task's pool
 * @param task the task's name, such as {@code Invoices.render}
 * @param cause what the task threw
 */
public record Failure(String pool, String task, Throwable cause) {}
