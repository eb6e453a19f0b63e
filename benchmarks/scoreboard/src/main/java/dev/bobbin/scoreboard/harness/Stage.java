package dev.bobbin.scoreboard.harness;

import dev.bobbin.scoreboard.competitor.Competitor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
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
    public static final RuntimeException PLANNED_FAILURE = new RuntimeException("planned", null, false, false) {};

    public final Tally plannedFailures = new Tally();
    public Competitor competitor;
    private final List<Competitor> extras = new ArrayList<>();
    private String name;
    private volatile @Nullable Throwable surprise;

    @Setup
    public void start(Trial trial) throws Exception {
        name = trial.competitor;
        competitor = Competitor.start(name, trial.threads, this::report);
    }

    /** Starts another pool of a peer's kind, with as many threads as Bobbin's {@code cpu} pool has. */
    public Executor startCpuPool() throws Exception {
        Competitor extra = Competitor.start(name, Runtime.getRuntime().availableProcessors() + 1, this::report);
        extras.add(extra);
        return extra.executor();
    }

    @TearDown
    public void stop() throws Exception {
        competitor.owner().close();
        for (Competitor extra : extras) {
            extra.owner().close();
        }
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
