package dev.bobbin.runtime.engine;

import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task that runs once, after a delay. */
final class DelayedTask<T extends @Nullable Object> extends Submitted<T> implements ScheduledFuture<T>, Due.Holder {
    private Due due;

    DelayedTask(Scheduler scheduler, Callable<T> body) {
        super(body);
        due = new Due(scheduler, this);
    }

    DelayedTask(Scheduler scheduler, Runnable body) {
        super(body, null);
        due = new Due(scheduler, this);
    }

    @Override
    public Due due() {
        return due;
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return due.delay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return due.compareTo(other);
    }
}
