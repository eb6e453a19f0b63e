package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A timeout is listed as the intake closes. Results: it was taken, it is armed. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "In time, and moved to the wheel.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Too late, and left to its caller.")
@Outcome(expect = FORBIDDEN, desc = "Lost in a closed list, or armed behind its caller's back.")
@State
public class ArmAgainstIntake {
    private final RushedTimer rushed = new RushedTimer();
    private final RushedTimer.Entry newcomer = new RushedTimer.Entry();
    private final StartLine line = new StartLine();

    @Actor
    public void closer() {
        line.cross();
        rushed.timer.closeIntake();
    }

    @Actor
    public void caller(ZZ_Result result) {
        line.cross();
        result.r1 = rushed.timer.tryList(newcomer, RushedTimer.DELAY);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        result.r2 = rushed.timer.armed().contains(newcomer);
    }
}
