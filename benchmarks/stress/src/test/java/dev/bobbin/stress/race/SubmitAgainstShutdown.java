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
import org.openjdk.jcstress.infra.results.ZZZZ_Result;

/** A call races with {@code shutdown}. Results: it ran, the pool terminated at once, it is done, all ended well. */
@JCStressTest
@Outcome(id = "true, false, true, true", expect = ACCEPTABLE, desc = "Accepted; the pool waited for it.")
@Outcome(id = "false, true, true, true", expect = ACCEPTABLE, desc = "Rejected.")
@Outcome(id = "false, false, true, true", expect = ACCEPTABLE, desc = "Rejected; the caller terminated the pool.")
@Outcome(expect = FORBIDDEN, desc = "Accepted by a terminated pool, or left unfinished.")
@State
public class SubmitAgainstShutdown {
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
    public void closer(ZZZZ_Result result) {
        line.cross();
        driven.pool.shutdown();
        result.r2 = driven.pool.isTerminated();
    }

    @Arbiter
    public void afterwards(ZZZZ_Result result) {
        driven.runAll();
        result.r1 = ran;
        result.r3 = future.isDone();
        result.r4 = driven.pool.isTerminated() && driven.isSettledAfter(1);
    }
}
