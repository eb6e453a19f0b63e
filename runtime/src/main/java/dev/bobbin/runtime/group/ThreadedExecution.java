package dev.bobbin.runtime.group;

import dev.bobbin.runtime.core.ExecutionMode;
import dev.bobbin.runtime.task.JoinSupport;
import dev.bobbin.runtime.timer.Timer;
import java.time.Clock;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;

/** Tasks run on the pools' threads, by the system's clock. */
final class ThreadedExecution implements ExecutionMode {
    private final Timer timer;

    ThreadedExecution(ThreadFactory timerThreads) {
        timer = new Timer(timerThreads);
    }

    @Override
    public boolean hasThreads() {
        return true;
    }

    @Override
    public Timer timer() {
        return timer;
    }

    @Override
    public Clock wallClock() {
        return Clock.systemUTC();
    }

    @Override
    public JoinSupport joinSupport(JoinSupport spin) {
        return spin;
    }

    @Override
    public boolean takeOverWork() {
        return false;
    }

    @Override
    public boolean awaitProgress(long pauseNanos, long until, boolean timePasses) {
        long left = until - timer.now();
        if (left <= 0 || Thread.currentThread().isInterrupted()) {
            return false;
        }
        LockSupport.parkNanos(this, Math.min(pauseNanos, left));
        return true;
    }
}
