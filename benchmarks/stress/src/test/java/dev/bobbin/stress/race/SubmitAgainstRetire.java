package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.Z_Result;

/** A task arrives while the last worker retires. */
@JCStressTest
@Outcome(id = "true", expect = ACCEPTABLE, desc = "The worker saw the task, or a successor was started.")
@Outcome(expect = FORBIDDEN, desc = "The pool was left with a task and no worker.")
@State
public class SubmitAgainstRetire {
    private static final LentPool LENT = new LentPool();

    private final StartLine line = new StartLine();
    private volatile boolean ran;
    private volatile boolean over;

    @Actor
    public void worker() {
        LENT.pool.execute(line::cross);
        LENT.serveUntil(() -> over);
    }

    @Actor
    public void submitter(Z_Result result) {
        line.cross();
        LENT.pool.execute(() -> ran = true);
        result.r1 = LENT.ranUnaided(() -> ran);
        over = true;
    }
}
