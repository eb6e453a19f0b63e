package dev.bobbin.runtime.core;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;

import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.timer.Timer;
import org.junit.jupiter.api.Test;

/** A call from another exit hook is waited for, by the drain or else by its caller. */
class DrainGateTest {
    private final DrainGate gate = new DrainGate(new Timer(() -> 0L));

    @Test
    void aCallerThatTheExitDrainHasOvertakenWaitsForItsCall() {
        gate.beginExit(Long.MAX_VALUE);
        Cohort cohort = gate.cohortOfCall(null);
        gate.advanceTo(DrainGate.Phase.NO_TIMERS);
        cohort.enter();

        Caller<?> hook = Caller.run(() -> gate.awaitCall(cohort, null)).blocked();

        assertThat(hook.isDone()).isFalse();
        cohort.leave();
        resultOf(hook);
    }

    @Test
    void aCallerWhoseCallTheDrainWillSeeGoesOn() {
        gate.beginExit(Long.MAX_VALUE);
        Cohort cohort = gate.cohortOfCall(null);
        cohort.enter();
        gate.advanceTo(DrainGate.Phase.OPEN_TO_OWN_WORK);

        resultOf(Caller.run(() -> gate.awaitCall(cohort, null)));

        assertThat(gate.outsiders().isFinished()).isFalse();
    }
}
