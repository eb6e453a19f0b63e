package dev.bobbin.runtime.task;

import java.util.concurrent.CancellationException;

/** A cancellation without a stack trace, which would cost ten times the rest of cancelling. */
public final class Cancellation extends CancellationException {
    private static final long serialVersionUID = 1;

    public Cancellation(String message) {
        super(message);
    }

    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It touches no state.
    @Override
    public Throwable fillInStackTrace() {
        return this;
    }
}
