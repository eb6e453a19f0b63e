package dev.bobbin.scoreboard.application;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Calls with something chained on them. The figure is for a whole chain. */
@State(Scope.Benchmark)
public class Chains {
    private final Wave pipelines = new Wave(64, n -> Work.answer(Work.answer(n) + 1));
    private final Wave staged = new Wave(64, n -> (Work.answer(n) + 1) / 2);
    private final Wave gathered = new Wave(32, Work::answer);
    private Caller caller;
    private Executor pool;

    @Setup
    public void start(Stage stage) {
        caller = stage.competitor.caller();
        pool = stage.competitor.executor();
    }

    @Benchmark
    public void pipeline(Tasks done) {
        pipelines.run(n -> caller.call(n).thenApplyAsync(a -> a + 1, pool).thenComposeAsync(caller::call, pool), done);
    }

    @Benchmark
    public void stages(Tasks done) {
        staged.run(
                n -> caller.call(n)
                        .thenApply(a -> a + 1)
                        .whenComplete((a, failure) -> Check.equal(Work.answer(n) + 1, a, "Result"))
                        .thenApply(a -> a / 2)
                        .exceptionally(failure -> -1),
                done);
    }

    @Benchmark
    public void allOf(Tasks done) {
        CompletableFuture<?>[] calls = gathered.start(caller);
        CompletableFuture.allOf(calls).join();
        gathered.check(calls, done);
    }
}
