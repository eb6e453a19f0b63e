package dev.bobbin.runtime.queue;

/**
 * Pauses a queue. A taker reads the gate between seeing a task and taking it, so a task added after {@link #close} has
 * returned is not taken until the gate opens.
 */
public final class PauseGate {
    private volatile boolean closed;

    public void close() {
        closed = true;
    }

    public void open() {
        closed = false;
    }

    public boolean isClosed() {
        return closed;
    }
}
