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
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The second of three calls with one key is cancelled as the first ends. Results: the third ran, all counted once. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "One side or the other passed the key on.")
@Outcome(expect = FORBIDDEN, desc = "The key stayed with the cancelled call.")
@State
public class KeyReleaseAgainstCancel {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private final Future<?> second;
    private final Future<?> third;

    public KeyReleaseAgainstCancel() {
        driven.route.execute(Calls.of(() -> 1), "key");
        second = driven.route.submit(Calls.of(() -> 2), "key");
        third = driven.route.submit(Calls.of(() -> 3), "key");
    }

    @Actor
    public void worker() {
        line.cross();
        driven.runNext();
    }

    @Actor
    public void canceller() {
        line.cross();
        second.cancel(false);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        driven.runAll();
        result.r1 = third.isDone();
        result.r2 = driven.isSettledAfter(3);
    }
}
