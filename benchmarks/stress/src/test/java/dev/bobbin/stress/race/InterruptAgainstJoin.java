package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.QueueOrder;
import dev.bobbin.stress.Patience;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * {@code cancel(true)} races with a worker that runs a task inside the cancelled one, which joins it. Results: the outer
 * task was interrupted, the inner one was.
 */
@JCStressTest
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The interrupt reached its own task.")
@Outcome(expect = FORBIDDEN, desc = "The interrupt was lost, or reached the inner task.")
@State
public class InterruptAgainstJoin {
    private static final LentPool LENT = new LentPool(QueueOrder.WORK_STEALING);

    private final StartLine line = new StartLine();
    private volatile Future<?> outer;
    private volatile boolean over;

    @Actor
    public void worker(ZZ_Result result) {
        outer = LENT.pool.submit(() -> {
            CompletableFuture<Boolean> inner =
                    LENT.pool.submit(() -> Thread.currentThread().isInterrupted());
            line.cross();
            result.r2 = inner.join();
            Patience.await(() -> over);
            result.r1 = Thread.currentThread().isInterrupted();
        });
        LENT.serveUntil(() -> over);
    }

    @Actor
    public void canceller() {
        line.cross();
        outer.cancel(true);
        over = true;
    }
}
