package dev.bobbin.runtime.schedule;

import dev.bobbin.runtime.admission.CallContext;
import dev.bobbin.runtime.timer.TimerEntry;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work that waits in the timer, and its future. The task that runs it need not exist before it falls due. */
public abstract class ScheduledTask<T extends @Nullable Object> extends TimerEntry implements ScheduledFuture<T> {
    // Not final, which would cost a fence per task. The timer publishes it.
    DelayScheduler scheduler;

    ScheduledTask(DelayScheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Returns the context that was captured when this was scheduled, if any was. */
    abstract @Nullable CallContext caller();

    /** Cancels what has not fallen due. */
    abstract void cancelPending();

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(dueAt() - scheduler.now(), TimeUnit.NANOSECONDS);
    }

    long dueAt() {
        return scheduler.deadlineOf(this);
    }

    /** Compares deadlines where it can, because two readings of the clock would make equal ones differ. */
    @Override
    public final int compareTo(Delayed other) {
        if (other instanceof ScheduledTask<?> rival && rival.scheduler.sharesTimerWith(scheduler)) {
            return rival == this ? 0 : Long.compare(dueAt(), rival.dueAt());
        }
        return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
