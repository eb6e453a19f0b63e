package dev.bobbin.stress.property;

/** A failure that a test causes on purpose. It has no stack trace, since there are millions. */
final class Planned extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The task that threw it, or null if a hook, a handler or a thread factory did. */
    final transient Probe probe;

    Planned(Probe probe) {
        super("planned", null, false, false);
        this.probe = probe;
    }
}
