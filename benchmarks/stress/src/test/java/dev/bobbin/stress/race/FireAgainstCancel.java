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
import org.openjdk.jcstress.infra.results.ZZZ_Result;

/** A scheduled task is cancelled as the timer queues it. Results: cancel won, it ran, it counted once. */
@JCStressTest
@Outcome(id = "true, false, true", expect = ACCEPTABLE, desc = "Cancelled, in the timer or in the queue.")
@Outcome(expect = FORBIDDEN, desc = "It ran though cancelled, or the timer and the queue both counted it.")
@State
public class FireAgainstCancel {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private boolean ran;
    private final Future<Boolean> future = driven.pool.schedule(() -> ran = true, 1, TimeUnit.NANOSECONDS);

    @Actor
    public void timer() {
        line.cross();
        driven.fireAt(1);
    }

    @Actor
    public void canceller(ZZZ_Result result) {
        line.cross();
        result.r1 = future.cancel(false);
    }

    @Arbiter
    public void afterwards(ZZZ_Result result) {
        driven.runAll();
        result.r2 = ran;
        result.r3 = driven.isSettledAfter(1);
    }
}
