package dev.bobbin.runtime.engine;

import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timeout;
import dev.bobbin.runtime.timer.Timer;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** A call's timeout. Failing the future runs its callbacks, so the timer leaves that to the relay. */
final class Expiry extends Timeout implements Runnable {
    private final Host host;
    private final Task<?> task;

    /** Negative unless the caller has had to wait for a place. Otherwise the time counts from arming. */
    private long expiresAt = -1;

    Expiry(Host host, Task<?> task) {
        this.host = host;
        this.task = task;
    }

    /** Called once the call has been accepted. */
    void arm() {
        long timeout = task.site().timeoutNanos();
        if (expiresAt >= 0) {
            host.timer.arm(this, expiresAt);
        } else if (!host.timer.tryList(this, timeout)) {
            host.timer.armAfter(this, timeout);
        }
    }

    /** Starts counting, for a call that has found its pool full and may spend some time there. */
    void start() {
        expiresAt = Timer.after(host.timer.now(), task.site().timeoutNanos());
    }

    long nanosLeft() {
        return expiresAt - host.timer.now();
    }

    @Override
    protected boolean leaveIntake() {
        return !task.isDecided();
    }

    @Override
    protected void fire() {
        host.relay(this);
    }

    @Override
    public void run() {
        String limit = Durations.format(Duration.ofNanos(task.site().timeoutNanos()));
        task.fail(
                Outcome.TIMED_OUT, new TimeoutException(task.taskName() + " did not end within " + limit + "."), true);
    }
}
