package dev.bobbin.durable;

import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;

/** Logs a run of failures of one activity as two entries: when it begins, and when it ends. */
final class Outage {
    static final System.Logger LOG = System.getLogger("dev.bobbin");

    private final String activity;
    private final AtomicBoolean failing = new AtomicBoolean();

    Outage(String activity) {
        this.activity = activity;
    }

    void failed(Throwable failure) {
        if (!failing.getAndSet(true)) {
            LOG.log(Level.WARNING, activity + " has failed, and is being tried again until it works.", failure);
        }
    }

    void worked() {
        if (failing.getAndSet(false)) {
            LOG.log(Level.INFO, activity + " works again.");
        }
    }
}
