package dev.bobbin.stress.race;

import dev.bobbin.runtime.timer.Timeout;
import dev.bobbin.runtime.timer.Timer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A timer whose intake is open, and whose thread never runs. */
final class RushedTimer {
    static final long DELAY = TimeUnit.HOURS.toNanos(1);

    private static final Thread NEVER_STARTED = new Thread() {
        @Override
        public synchronized void start() {}
    };

    final Timer timer = new Timer(unused -> NEVER_STARTED);

    /** In the intake. */
    final Entry listed = new Entry();

    RushedTimer() {
        while (!timer.tryList(listed, DELAY)) {
            Entry forerunner = new Entry();
            timer.armAfter(forerunner, DELAY);
            timer.disarm(forerunner);
        }
    }

    static final class Entry extends Timeout {
        final AtomicBoolean wanted = new AtomicBoolean(true);

        @Override
        protected void fire() {}

        @Override
        protected boolean leaveIntake() {
            return wanted.get();
        }
    }
}
