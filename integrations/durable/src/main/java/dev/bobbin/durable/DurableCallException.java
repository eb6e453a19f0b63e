package dev.bobbin.durable;

/** A durable call could not be stored, or could not be run as it was stored. The message never holds an argument. */
public final class DurableCallException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DurableCallException(String message) {
        super(message);
    }

    DurableCallException(String message, Throwable cause) {
        super(message, cause);
    }
}
