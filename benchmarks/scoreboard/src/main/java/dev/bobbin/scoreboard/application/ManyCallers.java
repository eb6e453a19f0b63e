package dev.bobbin.scoreboard.application;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Threads that each call and join, again and again. All make the same number of calls, so a pool gains nothing by
 * serving a few callers and starving the rest.
 */
@State(Scope.Benchmark)
public class ManyCallers {
    private static final int CALLS = 8_000;

    @Param("8")
    public int callers;

    /** The competitor on whose threads the callers run. */
    @Param("jdk:unbounded")
    public String callersOn;

    private ExecutorService callerThreads;

    @Setup
    public void start() throws Exception {
        callerThreads =
                Competitor.start(callersOn, callers, Throwable::printStackTrace).service();
    }

    @TearDown
    public void stop() {
        callerThreads.shutdown();
    }

    @Benchmark
    public void run(Stage stage, Tasks done) throws ExecutionException, InterruptedException {
        Callable<Integer> caller = () -> callAndJoin(stage.competitor.caller(), CALLS / callers);
        for (Future<Integer> calls : callerThreads.invokeAll(Collections.nCopies(callers, caller))) {
            done.tasks += calls.get();
        }
    }

    private static int callAndJoin(Caller caller, int calls) {
        for (int n = 0; n < calls; n++) {
            Check.equal(Work.answer(n), caller.call(n).join(), "Result");
        }
        return calls;
    }
}
