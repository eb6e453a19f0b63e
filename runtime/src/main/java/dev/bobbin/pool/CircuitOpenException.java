package dev.bobbin.pool;

/**
 * The failure of an attempt that an open {@code @CircuitBreaker} did not let start. It has no stack trace, since an open
 * breaker should be cheap and the trace would show only Bobbin.
 */
public final class CircuitOpenException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes one by hand, as a test may. */
    public CircuitOpenException(String message) {
        super(message, null, true, false);
    }
}
