package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.stress.Calls;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZZZ_Result;

/** A waiting call is cancelled as a worker takes it. Results: it ran, cancel won, it gave its value, it counted once. */
@JCStressTest
@Outcome(id = "false, true, false, true", expect = ACCEPTABLE, desc = "Cancelled while waiting.")
@Outcome(id = "true, true, false, true", expect = ACCEPTABLE, desc = "Cancelled while running.")
@Outcome(id = "true, false, true, true", expect = ACCEPTABLE, desc = "Too late to cancel.")
@Outcome(expect = FORBIDDEN, desc = "Both sides took the task for their own.")
@State
public class CancelAgainstStart {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private boolean ran;
    private final CompletableFuture<Boolean> future = driven.route.submit(Calls.of(() -> ran = true));

    @Actor
    public void worker() {
        line.cross();
        driven.runNext();
    }

    @Actor
    public void canceller(ZZZZ_Result result) {
        line.cross();
        result.r2 = future.cancel(false);
    }

    @Arbiter
    public void afterwards(ZZZZ_Result result) {
        driven.pool.shutdown();
        result.r1 = ran;
        result.r3 = !future.isCompletedExceptionally() && future.getNow(false);
        result.r4 = driven.isSettledAfter(1) && driven.pool.isTerminated();
    }
}
