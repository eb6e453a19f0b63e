package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A timeout is cancelled as the buffer closes. Results: the canceller disarmed it, it is still armed. */
@JCStressTest
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The canceller took it out of the wheel.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The write buffer dropped it.")
@Outcome(expect = FORBIDDEN, desc = "Each side left it to the other.")
@State
public class CancelAgainstFlush {
    private final BufferingTimer buffering = new BufferingTimer();
    private final StartLine line = new StartLine();

    @Actor
    public void closer() {
        line.cross();
        buffering.timer.flushBuffer();
    }

    @Actor
    public void canceller(ZZ_Result result) {
        line.cross();
        result.r1 = buffering.buffered.wanted.compareAndSet(true, false) && buffering.timer.disarm(buffering.buffered);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        result.r2 = buffering.timer.armed().contains(buffering.buffered);
    }
}
