package dev.bobbin.runtime.timer;

import dev.bobbin.runtime.thread.StackGuard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fires {@link TimerEntry}s, never early, and in the order of their deadlines. Times are nanoseconds since the timer was
 * made, so they are never negative and can saturate instead of overflowing.
 *
 * <p>The timer's monitor guards the wheel. A caller may hold it to make arming one step with its own bookkeeping.
 */
public final class Timer implements Runnable {
    /** The most entries that can be armed without their owners having heard of it under the lock. */
    public static final int MAX_BUFFERED = TimerWriteBuffer.CAPACITY;

    /** So many long entries within one of the buffer's windows make a burst. */
    private static final int BURST = 64;

    /** How long after an error of the JVM to try again. */
    private static final long RETRY_NANOS = 10_000_000;

    private final long origin = System.nanoTime();
    private final @Nullable LongSupplier clock;
    private final @Nullable ThreadFactory threads;
    private final TimerWheel wheel = new TimerWheel();

    /** Null unless there is a burst. */
    private volatile @Nullable TimerWriteBuffer buffer;

    private int arrivals;
    private long windowStart;
    private volatile @Nullable Thread thread;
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

    /** Arms an entry that is not armed. If the timer's thread cannot be started, this throws and arms nothing. */
    public synchronized void arm(TimerEntry entry, long deadline) {
        wakeBy(deadline);
        entry.deadline = deadline;
        wheel.add(entry);
    }

    /** Arms an entry for a time from now, without the lock, if it is one of a burst: see {@link TimerWriteBuffer}. */
    public boolean tryBuffer(TimerEntry entry, long delayNanos) {
        TimerWriteBuffer open = buffer;
        return open != null && isBufferable(entry, delayNanos) && open.tryAdd(entry, delayNanos);
    }

    /** As {@link #arm}, for a time from now. */
    public synchronized void armAfter(TimerEntry entry, long delayNanos) {
        if (delayNanos >= TimerWriteBuffer.MIN_DELAY_NANOS) {
            // Or this one could overtake an earlier one with the same delay.
            flushBuffer();
        }
        long now = now();
        if (thread != null && !stopped && isBufferable(entry, delayNanos) && countArrival(now)) {
            TimerWriteBuffer fresh = new TimerWriteBuffer(now);
            wakeBy(fresh.closesAt);
            buffer = fresh;
        }
        // Last, so that if anything throws, nothing is armed.
        arm(entry, after(now, delayNanos));
    }

    /** Moves what is in the buffer to the wheel, and has the next entries take the lock. */
    public synchronized void flushBuffer() {
        TimerWriteBuffer open = buffer;
        if (open != null) {
            StackGuard.checkShallow();
            buffer = null;
            arrivals += open.seal();
            open.moveTo(wheel, now());
        }
    }

    /** Returns the time for which an entry is, or last was, armed. */
    public synchronized long deadlineOf(TimerEntry entry) {
        if (entry.isBuffered()) {
            flushBuffer();
        }
        return entry.deadline;
    }

    /** Gives an entry a deadline that has passed, for a caller that will act on it at once instead of arming it. */
    public synchronized void skip(TimerEntry entry, long deadline) {
        entry.deadline = deadline;
    }

    /** Releases an entry, if it is armed. Returns false if the buffer has dropped it, or is going to. */
    public boolean disarm(TimerEntry entry) {
        if (entry.isBuffered()) {
            return false;
        }
        synchronized (this) {
            wheel.remove(entry);
            return entry.bucket != TimerEntry.DROPPED;
        }
    }

    /** Returns the armed entries. */
    public synchronized List<TimerEntry> armed() {
        List<TimerEntry> all = new ArrayList<>();
        flushBuffer();
        wheel.copyTo(all);
        return all;
    }

    /** Fires what is due. Returns when to call again, which is {@code Long.MAX_VALUE} if nothing is armed. */
    public long fireDue() {
        List<TimerEntry> due = new ArrayList<>();
        try {
            synchronized (this) {
                long now = now();
                if (bufferClosesAt() <= now) {
                    flushBuffer();
                }
                wheel.advance(now, due);
                plannedWake = Math.min(wheel.nextEvent(), bufferClosesAt());
            }
            if (due.size() > 1) {
                due.sort(Comparator.comparingLong(TimerEntry::deadline));
            }
        } finally {
            // Even if memory ran out above, since these have left the wheel. An iterator would need some.
            for (int i = 0; i < due.size(); i++) {
                fireNow(due.get(i));
            }
        }
        synchronized (this) {
            return plannedWake;
        }
    }

    /** Fires an entry that is not armed, on the calling thread. If the JVM is out of memory, it is armed instead. */
    public void fireNow(TimerEntry entry) {
        try {
            entry.fire();
        } catch (VirtualMachineError e) {
            synchronized (this) {
                if (entry.bucket == TimerEntry.UNARMED) {
                    arm(entry, after(now(), RETRY_NANOS));
                }
            }
        }
    }

    public boolean isOwnThread() {
        return Thread.currentThread() == thread;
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
            long wake = tryFireDue();
            if (wake == Long.MAX_VALUE) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, wake - now());
            }
            // A stray interrupt would turn parking into spinning.
            Thread.interrupted();
        }
    }

    private long tryFireDue() {
        try {
            return fireDue();
        } catch (OutOfMemoryError e) {
            return after(now(), RETRY_NANOS);
        } catch (Throwable e) {
            Thread self = Thread.currentThread();
            self.getUncaughtExceptionHandler().uncaughtException(self, e);
            return after(now(), RETRY_NANOS);
        }
    }

    private static boolean isBufferable(TimerEntry entry, long delayNanos) {
        return delayNanos >= TimerWriteBuffer.MIN_DELAY_NANOS && entry.mayBeBuffered();
    }

    /** Counts an entry that could have been buffered. Returns whether it is one of a burst. */
    private boolean countArrival(long now) {
        if (now - windowStart > TimerWriteBuffer.WINDOW_NANOS) {
            windowStart = now;
            arrivals = 0;
        }
        return ++arrivals >= BURST;
    }

    private long bufferClosesAt() {
        TimerWriteBuffer open = buffer;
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
            StackGuard.checkDeep();
            Thread started = threads.newThread(this);
            started.start();
            thread = started;
        }
    }
}
