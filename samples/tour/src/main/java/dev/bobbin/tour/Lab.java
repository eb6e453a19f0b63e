package dev.bobbin.tour;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** One experiment's pools, notebook and clock. The clock runs fast, so that a minute's experiment takes seconds. */
final class Lab implements AutoCloseable {
    private final Consumer<String> out;
    private final int haste;
    private final List<Bobbin> bobbins = new ArrayList<>();
    private volatile long origin = System.nanoTime();
    private volatile double nanosPerSecond = 1e9;

    Lab(Consumer<String> out, int haste) {
        this.out = out;
        this.haste = haste;
    }

    ThreadPool pool(PoolSpec spec) {
        return pool(Bobbin.builder(), spec);
    }

    ThreadPool pool(Bobbin.Builder builder, PoolSpec spec) {
        Bobbin bobbin = builder.pool(spec).build();
        bobbins.add(bobbin);
        return bobbin.pool(spec.name());
    }

    /** Sets the clock to zero, running this many times as fast as a real one. */
    void startClock(double speed) {
        nanosPerSecond = 1e9 / speed / haste;
        origin = System.nanoTime();
    }

    /** Returns the clock's reading, in seconds. */
    double now() {
        return (System.nanoTime() - origin) / nanosPerSecond;
    }

    /** Returns the real time in which the clock moves this many seconds. */
    Duration real(double seconds) {
        return Duration.ofNanos((long) (seconds * nanosPerSecond));
    }

    /** Waits until the clock reads {@code second}, or the thread is interrupted. */
    void waitUntil(double second) {
        while (now() < second && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(real(second - now()).toNanos());
        }
    }

    /** Returns a task that takes this long by the clock. */
    Runnable taking(double seconds) {
        return () -> waitUntil(now() + seconds);
    }

    int scaled(int count) {
        return count / haste;
    }

    void awaitIdle() throws InterruptedException, TimeoutException {
        for (Bobbin bobbin : bobbins) {
            if (!bobbin.awaitIdle(Duration.ofMinutes(1))) {
                throw new TimeoutException("Still busy: " + bobbin.pools());
            }
        }
    }

    void say(String line) {
        out.accept("   " + line);
    }

    /** Says something after the clock's reading. */
    void note(String event) {
        say(String.format(Locale.ROOT, "%4.1f s  %s", now(), event));
    }

    @Override
    public void close() {
        bobbins.forEach(Bobbin::close);
    }
}
