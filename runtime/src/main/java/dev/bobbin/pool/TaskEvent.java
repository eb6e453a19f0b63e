package dev.bobbin.pool;

import org.jspecify.annotations.Nullable;

/**
 * A task's body starting or ending. The times are 0 unless some listener {@linkplain PoolListener#wantsTimes wants
 * them}.
 *
 * @param pool the pool's name
 * @param task {@code Invoices.render} for a facade call; otherwise the class of the {@code Runnable} or {@code Callable}
 * @param waitNanos the time from the call, or from when it fell due, to the start of the body
 * @param runNanos the time that the body took; 0 before it has run
 * @param failure what the body threw, if anything
 */
public record TaskEvent(
        String pool,
        String task,
        long waitNanos,
        long runNanos,
        @Nullable Throwable failure) {}
