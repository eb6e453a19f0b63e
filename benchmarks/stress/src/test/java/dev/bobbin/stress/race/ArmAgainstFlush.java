package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A timeout is buffered as the buffer closes. Results: it was taken, it is armed. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "In time, and moved to the wheel.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Too late, and left to its caller.")
@Outcome(expect = FORBIDDEN, desc = "Lost in a closed list, or armed behind its caller's back.")
@State
public class ArmAgainstFlush {
    private final BufferingTimer buffering = new BufferingTimer();
    private final BufferingTimer.Entry newcomer = new BufferingTimer.Entry();
    private final StartLine line = new StartLine();

    @Actor
    public void closer() {
        line.cross();
        buffering.timer.flushBuffer();
    }

    @Actor
    public void caller(ZZ_Result result) {
        line.cross();
        result.r1 = buffering.timer.tryBuffer(newcomer, BufferingTimer.DELAY);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        result.r2 = buffering.timer.armed().contains(newcomer);
    }
}
