package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.competitor.Competitor;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The competitor of this fork, started, and the failures that it has reported. */
@State(Scope.Benchmark)
public class Stage {
    /** Made once and without a stack, so that a throwing task costs what the competitor makes of it. */
    @SuppressWarnings("StaticAssignmentOfThrowable") // Its stack is never shown.
    static final RuntimeException PLANNED_FAILURE = new RuntimeException("planned", null, false, false) {};

    final Tally plannedFailures = new Tally();
    Competitor competitor;
    private volatile @Nullable Throwable surprise;

    @Setup
    public void start(Trial trial) throws Exception {
        competitor = Competitor.start(trial.competitor, trial.threads, this::report);
    }

    @TearDown
    public void stop() throws Exception {
        competitor.owner().close();
        if (surprise != null) {
            throw new IllegalStateException("A task failed", surprise);
        }
    }

    private void report(Throwable failure) {
        if (PLANNED_FAILURE.equals(failure)) {
            plannedFailures.increment();
        } else {
            surprise = failure;
        }
    }
}
