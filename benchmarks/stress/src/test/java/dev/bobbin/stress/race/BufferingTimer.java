package dev.bobbin.stress.race;

import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A timer whose buffer is open, and whose thread never runs. */
final class BufferingTimer {
    static final long DELAY = TimeUnit.HOURS.toNanos(1);

    private static final Thread NEVER_STARTED = new Thread() {
        @Override
        public synchronized void start() {}
    };

    final Timer timer = new Timer(unused -> NEVER_STARTED);

    /** In the buffer. */
    final Entry buffered = new Entry();

    BufferingTimer() {
        while (!timer.tryBuffer(buffered, DELAY)) {
            Entry forerunner = new Entry();
            timer.armAfter(forerunner, DELAY);
            timer.disarm(forerunner);
        }
    }

    static final class Entry extends TimerEntry {
        final AtomicBoolean wanted = new AtomicBoolean(true);

        @Override
        protected void fire() {}

        @Override
        protected boolean leaveBuffer() {
            return wanted.get();
        }
    }
}
