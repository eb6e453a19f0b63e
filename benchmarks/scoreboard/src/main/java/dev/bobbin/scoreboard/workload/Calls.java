package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** Some calls, then a wait for all of them: the round trip and the fan-outs. */
@State(Scope.Benchmark)
public class Calls {
    @Param("1")
    public int batch;

    /** Whether other threads keep every core busy. */
    @Param("false")
    public boolean busy;

    private Batches batches;
    private volatile boolean over;

    @Setup
    public void start(Stage stage) {
        batches = new Batches(stage.competitor, "call");
        if (busy) {
            for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
                new Thread(this::burn, "busy-" + i).start();
            }
        }
    }

    @TearDown
    public void stop() {
        over = true;
    }

    @Benchmark
    public void run(Tasks done) throws ExecutionException, InterruptedException {
        batches.run(batch);
        done.tasks += batch;
    }

    private void burn() {
        while (!over) {
            Blackhole.consumeCPU(10_000);
        }
    }
}
