package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.timer.Timer;
import dev.bobbin.runtime.timer.TimerEntry;

/** A timer entry that can be moved. Its owner's lock guards it. It may fire when it is no longer needed. */
final class WakeUp extends TimerEntry {
    static final long NEVER = Long.MAX_VALUE;

    private final Timer timer;
    private final Runnable action;
    private long armedFor = NEVER;

    /** The action runs on the timer's thread. */
    WakeUp(Timer timer, Runnable action) {
        this.timer = timer;
        this.action = action;
    }

    /** Takes a time that is still to come, so one that is set already has not fired. */
    void set(long time) {
        if (time != armedFor) {
            armedFor = NEVER;
            timer.disarm(this);
            if (time != NEVER) {
                timer.arm(this, time);
                armedFor = time;
            }
        }
    }

    @Override
    protected void fire() {
        action.run();
    }
}
