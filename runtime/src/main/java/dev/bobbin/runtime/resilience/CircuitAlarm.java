package dev.bobbin.runtime.resilience;

import dev.bobbin.pool.Alarm;
import dev.bobbin.runtime.failure.Log;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Counts a breaker's open circuits, and has an alarm raised for as long as there are any. A breaker stays open while the
 * Bobbin is idle and has no housekeeper, so whoever changes the count delivers the alarm. One thread does so at a time,
 * and catches up with the others' changes, so alarms and recoveries come in strict turn.
 */
final class CircuitAlarm {
    private final Log log;
    private final AtomicInteger open = new AtomicInteger();

    // Guarded by this object's monitor.
    private @Nullable MethodReporter raisedFor;
    private boolean delivering;
    private boolean closed;

    CircuitAlarm(Log log) {
        this.log = log;
    }

    int openCircuits() {
        return open.get();
    }

    /** May be called under a lock. The caller follows with {@link #update}. */
    void count(int change) {
        open.addAndGet(change);
    }

    /** Ends the alarm for good, as its Bobbin has closed. */
    void close(MethodReporter method) {
        synchronized (this) {
            closed = true;
        }
        update(method);
    }

    /** Raises the alarm in this method's name, or ends it, if that is due. */
    void update(MethodReporter cause) {
        while (true) {
            MethodReporter method;
            Alarm alarm;
            synchronized (this) {
                boolean trouble = open.get() > 0 && !closed;
                if (delivering || trouble == (raisedFor != null)) {
                    return;
                }
                method = raisedFor != null ? raisedFor : cause;
                alarm = describe(method, trouble, closed);
                raisedFor = trouble ? method : null;
                delivering = true;
            }
            try {
                log.write(alarm.recovered() ? Level.INFO : Level.WARNING, alarm.message(), null);
                method.alarm(alarm);
            } finally {
                synchronized (this) {
                    delivering = false;
                }
            }
        }
    }

    private static Alarm describe(MethodReporter method, boolean trouble, boolean closed) {
        String text = trouble
                ? "is failing calls of " + method.method() + " at once: its @CircuitBreaker has opened."
                : closed
                        ? "has closed, which ends its CIRCUIT_OPEN alarm."
                        : "runs " + method.method() + " again: its @CircuitBreaker has closed.";
        String message = "Pool \"" + method.pool() + "\" " + text;
        return new Alarm(
                method.pool(), Alarm.Kind.CIRCUIT_OPEN, !trouble, message, List.of(method.method()), List.of());
    }
}
