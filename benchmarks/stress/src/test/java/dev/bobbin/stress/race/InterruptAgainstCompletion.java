package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.stress.Patience;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** {@code cancel(true)} races with the end of a body. Results: cancel won, the next task was interrupted. */
@JCStressTest
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "Cancelled, and the interrupt stayed with its task.")
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "Too late to cancel.")
@Outcome(expect = FORBIDDEN, desc = "The interrupt reached the next task.")
@State
public class InterruptAgainstCompletion {
    private static final LentPool LENT = new LentPool();

    private final StartLine line = new StartLine();
    private volatile Future<?> first;
    private volatile boolean over;

    @Actor
    public void worker(ZZ_Result result) {
        first = LENT.pool.submit(line::cross);
        LENT.pool.execute(() -> {
            Patience.await(() -> over);
            result.r2 = Thread.currentThread().isInterrupted();
        });
        LENT.serveUntil(() -> over);
    }

    @Actor
    public void canceller(ZZ_Result result) {
        line.cross();
        result.r1 = first.cancel(true);
        over = true;
    }
}
