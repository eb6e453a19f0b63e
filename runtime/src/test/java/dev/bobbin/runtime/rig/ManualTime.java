package dev.bobbin.runtime.rig;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.driver.ManualScheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.concurrent.Future;

/** Runs a Bobbin on the test's thread, by a clock that moves only when told to. */
public final class ManualTime implements ManualScheduler, Bobbin.Customizer {
    private Controls controls;
    private long now;

    /** Moves the clock, running each task at the time at which it falls due. */
    public void advance(Duration time) {
        long end = now + time.toNanos();
        for (long next = runWhatIsDue(end); next <= end && now <= end; next = runWhatIsDue(end)) {
            now = Math.max(now, next);
        }
        now = Math.max(now, end);
    }

    /** Moves the clock while nothing else runs, as a body that takes this long does. */
    public void spend(Duration time) {
        now += time.toNanos();
    }

    public long millis() {
        return NANOSECONDS.toMillis(now);
    }

    private long runWhatIsDue(long end) {
        long next;
        do {
            next = controls.fireDueTimers();
        } while (now <= end && controls.runNextTask());
        return next;
    }

    @Override
    public void customize(Bobbin.Builder builder) {}

    @Override
    public void attach(Controls attached) {
        controls = attached;
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public Clock wallClock() {
        return Clock.fixed(Instant.EPOCH.plusNanos(now), ZoneOffset.UTC);
    }

    @Override
    public PoolSpec undefinedPool(String name) {
        return PoolSpec.single(name);
    }

    @Override
    public boolean passTimeTo(long time) {
        now = Math.max(now, time);
        return true;
    }

    @Override
    public void workArrived() {}

    @Override
    public void beforeWaiting(Future<?> future) {
        while (!future.isDone() && controls.runNextTask()) {}
    }
}
