package dev.bobbin.runtime.admission;

import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.failure.Recovery;
import dev.bobbin.runtime.task.Outcome;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;

/** A call's timeout. Failing the future runs its callbacks, so the timer leaves that to the timeout executor. */
public class CallTimeout extends TimerEntry implements Runnable, Recovery.Step {
    // Not final, which would cost a fence per call. The timer publishes them.
    private Task<?> task;
    private Timer timer;
    private Executor executor;

    /** Negative unless the caller has had to wait for a permit. Otherwise the time counts from arming. */
    private long expiresAt = -1;

    public CallTimeout(Task<?> task, Timer timer, Executor executor) {
        this.task = task;
        this.timer = timer;
        this.executor = executor;
    }

    /** Called once the call has been accepted. */
    public void arm() {
        long timeout = task.method().timeoutNanos();
        if (expiresAt >= 0) {
            timer.arm(this, expiresAt);
        } else if (!timer.tryBuffer(this, timeout)) {
            timer.armAfter(this, timeout);
        }
    }

    public void disarm() {
        timer.disarm(this);
    }

    /** Starts counting, for a call that has found its pool full and may spend some time there. */
    void start() {
        expiresAt = Timer.after(timer.now(), task.method().timeoutNanos());
    }

    long nanosLeft() {
        return expiresAt - timer.now();
    }

    @Override
    protected boolean leaveBuffer() {
        return !task.isDecided();
    }

    @Override
    protected void fire() {
        executor.execute(this);
    }

    @Override
    public void run() {
        try {
            retry(this);
        } catch (OutOfMemoryError e) {
            task.environment().recovery().defer(this, this);
        }
    }

    @Override
    public void retry(Object self) {
        String limit = Durations.format(Duration.ofNanos(task.method().timeoutNanos()));
        expire(new TimeoutException(task.taskName() + " did not end within " + limit + "."));
    }

    protected void expire(TimeoutException expiry) {
        if (task.hooks() instanceof ConditionalCall call) {
            call.timeOut(Outcome.TIMED_OUT, expiry);
        } else {
            task.timeOut(Outcome.TIMED_OUT, expiry);
        }
    }
}
