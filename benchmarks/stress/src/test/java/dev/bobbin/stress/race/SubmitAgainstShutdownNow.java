package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.stress.Calls;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZZ_Result;

/** A call races with {@code shutdownNow}. Results: it ran, it succeeded, all ended well. */
@JCStressTest
@Outcome(id = "false, false, true", expect = ACCEPTABLE, desc = "Rejected, or cancelled in the queue.")
@Outcome(id = "true, true, true", expect = ACCEPTABLE, desc = "It had a permit but was not yet queued, so it ran.")
@Outcome(expect = FORBIDDEN, desc = "Left unfinished.")
@State
public class SubmitAgainstShutdownNow {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private Future<Boolean> future;
    private boolean ran;

    @Actor
    public void submitter() {
        line.cross();
        future = driven.route.submit(Calls.of(() -> ran = true));
    }

    @Actor
    public void closer() {
        line.cross();
        driven.pool.shutdownNow();
    }

    @Arbiter
    public void afterwards(ZZZ_Result result) {
        driven.runAll();
        result.r1 = ran;
        result.r2 = driven.pool.stats().succeeded() == 1;
        result.r3 = future.isDone() && driven.pool.isTerminated() && driven.isSettledAfter(1);
    }
}
