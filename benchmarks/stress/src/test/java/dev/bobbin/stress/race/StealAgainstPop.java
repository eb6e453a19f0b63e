package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.runtime.queue.WorkDeque;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** The owner pops once, and a thief steals twice, from a deque of two. Results: what each of the three took. */
@JCStressTest
@Outcome(id = "new, old, null", expect = ACCEPTABLE, desc = "One each.")
@Outcome(id = "null, old, new", expect = ACCEPTABLE, desc = "The thief got both.")
@Outcome(expect = FORBIDDEN, desc = "A task was taken twice, or by nobody.")
@State
public class StealAgainstPop {
    private final WorkDeque deque = new WorkDeque(2);

    public StealAgainstPop() {
        deque.push("old");
        deque.push("new");
    }

    @Actor
    public void owner(LLL_Result result) {
        result.r1 = deque.pop();
    }

    @Actor
    public void thief(LLL_Result result) {
        result.r2 = deque.steal(null);
        result.r3 = deque.steal(null);
    }
}
