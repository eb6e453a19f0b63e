package dev.bobbin.scoreboard.harness;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** How many tasks a benchmark has finished. JMH divides by the time, so batches may differ in size. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.OPERATIONS)
public class Tasks {
    public long tasks;

    @Setup(Level.Iteration)
    public void reset() {
        tasks = 0;
    }
}
