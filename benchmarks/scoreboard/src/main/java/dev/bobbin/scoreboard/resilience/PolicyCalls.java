package dev.bobbin.scoreboard.resilience;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import dev.bobbin.scoreboard.harness.Wave;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Some calls under policies, then a wait for all of them. */
@State(Scope.Benchmark)
public class PolicyCalls {
    @Param("256")
    public int batch;

    /** By call number, modulo more than a batch: whether the call's first attempt has been and its second has not. */
    private final boolean[] failed = new boolean[1_024];

    private Library library;
    private Wave wave;
    private Caller guarded;
    private Caller flaky;

    @Setup
    public void start(Trial trial) throws Exception {
        library = Library.start(trial);
        wave = new Wave(batch, Work::answer);
        guarded = library.guarded(Work::answer);
        flaky = library.retriedAtOnce(this::failOnce);
    }

    @TearDown
    public void stop() {
        library.stop();
    }

    @Benchmark
    public void nothingTrips(Tasks done) {
        wave.run(guarded, done);
    }

    @Benchmark
    public void eachFailsOnce(Tasks done) {
        wave.run(flaky, done);
    }

    private int failOnce(int n) {
        int slot = n % failed.length;
        failed[slot] = !failed[slot];
        if (failed[slot]) {
            throw Stage.PLANNED_FAILURE;
        }
        return Work.answer(n);
    }
}
