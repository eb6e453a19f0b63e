package dev.bobbin.runtime.resilience;

import dev.bobbin.runtime.admission.ConditionalCall;
import dev.bobbin.runtime.admission.StartCondition;
import dev.bobbin.runtime.task.RunContext;
import dev.bobbin.runtime.task.TaskList;
import dev.bobbin.runtime.task.TimerTrail;
import org.jspecify.annotations.Nullable;

/** Keeps a call on its caller's {@link TimerTrail} until it has ended. As a condition, it is always met. */
final class TrailEntry extends StartCondition {
    private final TimerTrail trail;
    private TaskList.@Nullable Entry entry;

    private TrailEntry(TimerTrail trail) {
        this.trail = trail;
    }

    /** Does nothing unless the call has a future, and the calling thread may return a stage that waits for it. */
    static void add(ConditionalCall call) {
        TimerTrail trail = call.task().isDetached() ? null : RunContext.trailForTimer();
        if (trail != null) {
            TrailEntry own = new TrailEntry(trail);
            call.require(own);
            own.entry = trail.callMade(call.task());
        }
    }

    @Override
    protected boolean acquire(boolean waits) {
        return true;
    }

    @Override
    protected void release() {}

    @Override
    protected void callEnded() {
        if (entry != null) {
            trail.callEnded(entry);
        }
    }
}
