package dev.bobbin.scoreboard.harness;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Sums of what a benchmark reads for itself, where the figure is not its own running time. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Readings {
    public double first;
    public double second;
    public long readings;

    @Setup(Level.Iteration)
    public void reset() {
        first = 0;
        second = 0;
        readings = 0;
    }

    public void add(double reading) {
        add(reading, 0);
    }

    public void add(double firstReading, double secondReading) {
        first += firstReading;
        second += secondReading;
        readings++;
    }
}
