package dev.bobbin.stress.race;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.bobbin.stress.Calls;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;

/**
 * A call arrives as the one before it lets go of their key. Each adds a digit to a plain field, which only the key
 * protects. Results: the digits, both calls counted once.
 */
@JCStressTest
@Outcome(id = "12, true", expect = ACCEPTABLE, desc = "The second call ran after the first, and saw its write.")
@Outcome(expect = FORBIDDEN, desc = "The calls overlapped, or the second was stranded behind a free key.")
@State
public class KeyReleaseAgainstCall {
    private final DrivenPool driven = new DrivenPool();
    private final StartLine line = new StartLine();
    private int digits;

    public KeyReleaseAgainstCall() {
        driven.route.execute(
                Calls.of(() -> {
                    line.cross();
                    return append(1);
                }),
                "key");
    }

    @Actor
    public void worker() {
        driven.runNext();
    }

    @Actor
    public void caller() {
        line.cross();
        driven.route.execute(Calls.of(() -> append(2)), "key");
        driven.runNext();
    }

    @Arbiter
    public void afterwards(IZ_Result result) {
        driven.runAll();
        result.r1 = digits;
        result.r2 = driven.isSettledAfter(2);
    }

    private int append(int digit) {
        digits = digits * 10 + digit;
        return digits;
    }
}
