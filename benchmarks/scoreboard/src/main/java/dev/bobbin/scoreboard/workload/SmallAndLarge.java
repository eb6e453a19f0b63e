package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Turns of small batches and of large ones, timed apart, so that one fork gives both figures for a feature. */
@State(Scope.Benchmark)
public class SmallAndLarge {
    private static final long TURN_NANOS = 12_000_000;

    @Param("call")
    public String way;

    private final Sizes sizes = new Sizes();
    private Batches batches;

    @Setup
    public void start(Stage stage) {
        batches = new Batches(stage.competitor, way);
    }

    @Benchmark
    public void run(Readings readings) throws ExecutionException, InterruptedException {
        readings.add(nanosPerCall(1, 4), nanosPerCall(500, 2_000));
    }

    private double nanosPerCall(int least, int most) throws ExecutionException, InterruptedException {
        long start = System.nanoTime();
        long calls = 0;
        long elapsed;
        do {
            // Several batches between looks at the clock, which costs as much as a fast call.
            for (int i = 0; i < 8; i++) {
                int size = sizes.between(least, most);
                batches.run(size);
                calls += size;
            }
            elapsed = System.nanoTime() - start;
        } while (elapsed < TURN_NANOS);
        return (double) elapsed / calls;
    }
}
