package dev.bobbin.runtime.engine;

import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.timer.Timeout;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** A scheduled task's node in the timer. */
final class Due extends Timeout {
    // Not final, which would cost a fence per task. The timer's lock publishes them.
    Scheduler scheduler;
    Task<?> task;

    Due(Scheduler scheduler, Task<?> task) {
        this.scheduler = scheduler;
        this.task = task;
    }

    /** A task that waits in the timer before it is queued. */
    interface Holder {
        Due due();

        /** As {@link Cadence#confirm}. */
        default long confirm(long now) {
            return now;
        }
    }

    @Override
    protected void fire() {
        scheduler.fire(this);
    }

    @Override
    protected boolean mayEnterIntake() {
        return scheduler.hasRoomToSpare();
    }

    @Override
    protected boolean leaveIntake() {
        return scheduler.takeOver(task);
    }

    long delay(TimeUnit unit) {
        return unit.convert(scheduler.deadlineOf(this) - scheduler.now(), TimeUnit.NANOSECONDS);
    }

    /** Compares deadlines where it can, because two readings of the clock would make equal ones differ. */
    int compareTo(Delayed other) {
        Due rival =
                other instanceof Holder holder ? holder.due() : other instanceof Series series ? series.due() : null;
        if (rival != null && rival.scheduler.sharesTimerWith(scheduler)) {
            return Long.compare(scheduler.deadlineOf(this), scheduler.deadlineOf(rival));
        }
        return Long.compare(delay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
