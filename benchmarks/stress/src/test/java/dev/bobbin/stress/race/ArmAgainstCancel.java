package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** A periodic job is cancelled as one run ends and arms the next. Results: cancel won, the timers still armed. */
@JCStressTest
@Outcome(id = "true, 0", expect = ACCEPTABLE, desc = "One side or the other took the next run back.")
@Outcome(expect = FORBIDDEN, desc = "A cancelled job stayed in the timer.")
@State
public class ArmAgainstCancel {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private final Future<?> job = driven.pool.scheduleWithFixedDelay(line::cross, 0, 1, TimeUnit.HOURS);

    @Actor
    public void worker() {
        driven.runNext();
    }

    @Actor
    public void canceller(ZI_Result result) {
        line.cross();
        result.r1 = job.cancel(false);
    }

    @Arbiter
    public void afterwards(ZI_Result result) {
        result.r2 = driven.pool.stats().scheduled();
    }
}
