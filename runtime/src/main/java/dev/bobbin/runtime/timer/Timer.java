package dev.bobbin.runtime.timer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fires {@link Timeout}s, never early, and in the order of their deadlines. Times are nanoseconds since the timer was
 * made, so they are never negative and can saturate instead of overflowing.
 *
 * <p>The timer's monitor guards the wheel. A caller may hold it to make arming one step with its own bookkeeping.
 */
public final class Timer implements Runnable {
    /** The most timeouts that can be armed without their owners having heard of it under the lock. */
    public static final int MOST_LISTED = Intake.CAPACITY;

    /** So many long timeouts within one of the intake's windows make a rush. */
    private static final int RUSH = 64;

    private final long origin = System.nanoTime();
    private final @Nullable LongSupplier clock;
    private final @Nullable ThreadFactory threads;
    private final Wheel wheel = new Wheel();

    /** Null unless there is a rush. */
    private volatile @Nullable Intake intake;

    private int arrivals;
    private long windowStart;
    private @Nullable Thread thread;
    private boolean stopped;

    /** When the thread will next look at the wheel. Disarming leaves it alone: one idle look is cheaper than a wake. */
    private long plannedWake = Long.MAX_VALUE;

    /** Creates a timer on the system's clock, whose thread starts when it is first armed. */
    public Timer(ThreadFactory threads) {
        this.threads = threads;
        this.clock = null;
    }

    /** Creates a timer without a thread, which fires only in {@link #fireDue}. */
    public Timer(LongSupplier clock) {
        this.threads = null;
        this.clock = clock;
    }

    /** Returns {@code time + delay}, saturating, and treating a negative delay as none. */
    public static long after(long time, long delayNanos) {
        long sum = time + Math.max(delayNanos, 0);
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    public long now() {
        return clock == null ? System.nanoTime() - origin : clock.getAsLong();
    }

    /** Arms a timeout that is not armed. If the timer's thread cannot be started, this throws and arms nothing. */
    public synchronized void arm(Timeout timeout, long deadline) {
        wakeBy(deadline);
        timeout.deadline = deadline;
        wheel.add(timeout);
    }

    /** Arms a timeout for a time from now, without the lock, if it is one of a rush: see {@link Intake}. */
    public boolean tryList(Timeout timeout, long delayNanos) {
        Intake open = intake;
        return open != null && isListable(timeout, delayNanos) && open.tryAdd(timeout, delayNanos);
    }

    /** As {@link #arm}, for a time from now. */
    public synchronized void armAfter(Timeout timeout, long delayNanos) {
        if (delayNanos >= Intake.SHORTEST_DELAY_NANOS) {
            // Or this one could overtake an earlier one with the same delay.
            closeIntake();
        }
        long now = now();
        arm(timeout, after(now, delayNanos));
        if (thread != null && !stopped && isListable(timeout, delayNanos) && countArrival(now)) {
            Intake fresh = new Intake(now);
            wakeBy(fresh.closesAt);
            intake = fresh;
        }
    }

    /** Moves what is in the intake to the wheel, and has the next timeouts take the lock. */
    public synchronized void closeIntake() {
        Intake open = intake;
        if (open != null) {
            intake = null;
            arrivals += open.seal();
            open.moveTo(wheel, now());
        }
    }

    /** Returns the time for which a timeout is, or last was, armed. */
    public synchronized long deadlineOf(Timeout timeout) {
        if (timeout.isListed()) {
            closeIntake();
        }
        return timeout.deadline;
    }

    /** Gives a timeout a deadline that has passed, for a caller that will act on it at once instead of arming it. */
    public synchronized void skip(Timeout timeout, long deadline) {
        timeout.deadline = deadline;
    }

    /** Releases a timeout, if it is armed. Returns false if the intake has dropped it, or is going to. */
    public boolean disarm(Timeout timeout) {
        if (timeout.isListed()) {
            return false;
        }
        synchronized (this) {
            wheel.remove(timeout);
            return timeout.bucket != Timeout.DROPPED;
        }
    }

    /** Returns the armed timeouts. */
    public synchronized List<Timeout> armed() {
        List<Timeout> all = new ArrayList<>();
        closeIntake();
        wheel.copyTo(all);
        return all;
    }

    /** Fires what is due. Returns when to call again, which is {@code Long.MAX_VALUE} if nothing is armed. */
    public long fireDue() {
        List<Timeout> due = new ArrayList<>();
        synchronized (this) {
            long now = now();
            if (intakeClosesAt() <= now) {
                closeIntake();
            }
            wheel.advance(now, due);
            plannedWake = Math.min(wheel.nextEvent(), intakeClosesAt());
        }
        due.sort(Comparator.comparingLong(Timeout::deadline));
        for (Timeout timeout : due) {
            try {
                timeout.fire();
            } catch (Throwable e) {
                // Only an error of the JVM gets here. The other timeouts must still fire.
                Thread self = Thread.currentThread();
                self.getUncaughtExceptionHandler().uncaughtException(self, e);
            }
        }
        synchronized (this) {
            return plannedWake;
        }
    }

    /** Ends the timer for good. Returns its thread, if it has one, for the caller to join. */
    public synchronized @Nullable Thread stop() {
        stopped = true;
        LockSupport.unpark(thread);
        return thread;
    }

    @Override
    public void run() {
        while (!isStopped()) {
            long wake = fireDue();
            if (wake == Long.MAX_VALUE) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, wake - now());
            }
            // A stray interrupt would turn parking into spinning.
            Thread.interrupted();
        }
    }

    private static boolean isListable(Timeout timeout, long delayNanos) {
        return delayNanos >= Intake.SHORTEST_DELAY_NANOS && timeout.mayEnterIntake();
    }

    /** Counts a timeout that could have been listed. Returns whether it is one of a rush. */
    private boolean countArrival(long now) {
        if (now - windowStart > Intake.WINDOW_NANOS) {
            windowStart = now;
            arrivals = 0;
        }
        return ++arrivals >= RUSH;
    }

    private long intakeClosesAt() {
        Intake open = intake;
        return open == null ? Long.MAX_VALUE : open.closesAt;
    }

    private synchronized boolean isStopped() {
        return stopped;
    }

    private void wakeBy(long time) {
        if (time < plannedWake) {
            wakeThread();
            plannedWake = time;
        }
    }

    private void wakeThread() {
        if (thread != null) {
            LockSupport.unpark(thread);
        } else if (threads != null && !stopped) {
            Thread started = threads.newThread(this);
            started.start();
            thread = started;
        }
    }
}
