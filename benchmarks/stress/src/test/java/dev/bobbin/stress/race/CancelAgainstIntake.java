package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A timeout is cancelled as the intake closes. Results: the canceller disarmed it, it is still armed. */
@JCStressTest
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The canceller took it out of the wheel.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The intake dropped it.")
@Outcome(expect = FORBIDDEN, desc = "Each side left it to the other.")
@State
public class CancelAgainstIntake {
    private final RushedTimer rushed = new RushedTimer();
    private final StartLine line = new StartLine();

    @Actor
    public void closer() {
        line.cross();
        rushed.timer.closeIntake();
    }

    @Actor
    public void canceller(ZZ_Result result) {
        line.cross();
        result.r1 = rushed.listed.wanted.compareAndSet(true, false) && rushed.timer.disarm(rushed.listed);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        result.r2 = rushed.timer.armed().contains(rushed.listed);
    }
}
