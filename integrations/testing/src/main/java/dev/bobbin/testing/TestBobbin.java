package dev.bobbin.testing;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.durable.DurableStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A {@link Bobbin} for one unit test. It is the real runtime, with its queues, policies, keys and timeouts, but it starts
 * no thread: tasks run on the thread that calls, steps or waits, and time passes only when the test says so. It has a
 * pool for any name, and ignores the environment and system properties.
 *
 * <p>At first a call runs {@linkplain #immediate at once}; after {@link #stepwise} it waits to be run. Either way,
 * {@code join} or {@code get} on one of Bobbin's futures runs the tasks that the future needs.
 *
 * <p>Close it at the end of the test, which fails if there was a failure that nobody handled. {@code BobbinExtension}
 * does that for JUnit.
 */
public final class TestBobbin implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int MOST_FAILURES_SHOWN = 10;

    private final VirtualTime time = new VirtualTime();
    private final List<Failure> unhandled = new ArrayList<>();
    private final TestDriver driver;
    private final Bobbin bobbin;

    TestBobbin(Duration patience, List<Bobbin.Customizer> customizers) {
        driver = new TestDriver(time, patience, this::stopRunaway);
        // Set first, so that a handler of the test's own replaces it.
        Bobbin.Builder builder = Bobbin.builder().failureHandler(this::note);
        // Likewise. With bobbin-durable present, this is its store in memory.
        ServiceLoader.load(DurableStore.class)
                .findFirst()
                .map(Bobbin.Customizer.class::cast)
                .ifPresent(builder::customize);
        customizers.forEach(builder::customize);
        bobbin = builder.customize(driver).build();
        driver.controls().copyLoggedFailuresTo(this::note);
    }

    /** Creates one, with any pools, settings, handlers, listeners and propagators that the customizers add. */
    public static TestBobbin create(Bobbin.Customizer... customizers) {
        return create(List.of(customizers));
    }

    static TestBobbin create(List<Bobbin.Customizer> customizers) {
        return new TestBobbin(PATIENCE, customizers);
    }

    /** Returns the Bobbin to give to the code under test. */
    public Bobbin bobbin() {
        return bobbin;
    }

    /** From now on, tasks wait until the test runs them or waits for their results. Returns this. */
    public TestBobbin stepwise() {
        driver.setImmediate(false);
        return this;
    }

    /** Runs the waiting tasks, and from now on runs each as soon as its pool would let it start. Returns this. */
    public TestBobbin immediate() {
        driver.setImmediate(true);
        return this;
    }

    /**
     * Runs the next task of the first pool, in the order of {@link Bobbin#pools}, that has one ready.
     *
     * @return false if no task may start
     */
    public boolean runNext() {
        return driver.controls().runNextTask();
    }

    /** Runs tasks, and those that they submit, until none may start. No time passes. */
    public void runAll() {
        driver.runAll();
    }

    /**
     * Lets time pass. Calls time out and scheduled tasks fall due, each at its own time. When {@linkplain #stepwise
     * stepwise}, no task runs meanwhile, as if every thread were busy.
     */
    public void advance(Duration duration) {
        driver.advanceTo(after(duration), false);
    }

    /** Lets time pass and, even when {@linkplain #stepwise stepwise}, runs each task as soon as it may start. */
    public void runFor(Duration duration) {
        driver.advanceTo(after(duration), true);
    }

    /** Returns the virtual wall clock, in UTC. It starts at midnight on 1 January 2030, and cron schedules read it. */
    public Clock clock() {
        return driver.wallClock();
    }

    /** Sets the wall clock, forwards or back, as an operator might. No time passes for delays and timeouts. */
    public void setClock(Instant instant) {
        time.setWall(requireNonNull(instant, "instant"));
    }

    /**
     * Returns the failures that nobody has handled so far, which then count as handled. They are those that reached no
     * handler of the test's own, followed by those of futures that nobody has read.
     */
    public List<Failure> takeFailures() {
        driver.controls().reportUnread();
        synchronized (unhandled) {
            List<Failure> taken = List.copyOf(unhandled);
            unhandled.clear();
            return taken;
        }
    }

    /**
     * Runs the waiting tasks and closes the Bobbin.
     *
     * @throws AssertionError if there are failures that nobody handled or {@linkplain #takeFailures took}
     */
    @Override
    public void close() {
        runAll();
        bobbin.close();
        List<Failure> failures = takeFailures();
        if (!failures.isEmpty()) {
            throw describe(failures);
        }
    }

    private long after(Duration duration) {
        Duration left = Duration.ofNanos(Long.MAX_VALUE - time.nanos());
        if (duration.isNegative() || duration.compareTo(left) >= 0) {
            throw new IllegalArgumentException("Time cannot pass by " + duration
                    + ". Use zero or more, and 292 years at most in all; setClock can set the wall clock to any time.");
        }
        return time.nanos() + duration.toNanos();
    }

    private void note(Failure failure) {
        synchronized (unhandled) {
            unhandled.add(failure);
        }
    }

    private void stopRunaway(String why) {
        for (ThreadPool pool : bobbin.pools()) {
            if (pool.stats().queued() > 0) {
                note(new Failure(pool.name(), "An endless series of tasks", new AssertionError(why)));
                bobbin.pools().forEach(ThreadPool::shutdownNow);
            }
        }
    }

    private static AssertionError describe(List<Failure> failures) {
        List<Failure> shown = failures.subList(0, Math.min(failures.size(), MOST_FAILURES_SHOWN));
        StringBuilder message = new StringBuilder("Nobody handled "
                + (failures.size() == 1 ? "this failure:" : "these " + failures.size() + " failures:"));
        for (Failure failure : shown) {
            message.append("\n  " + failure.task() + " on pool \"" + failure.pool() + "\": " + failure.cause());
        }
        message.append("\nIf the test expects that, read the future or call TestBobbin.takeFailures().");
        AssertionError error =
                new AssertionError(message.toString(), shown.get(0).cause());
        shown.stream().skip(1).map(Failure::cause).forEach(error::addSuppressed);
        return error;
    }
}
