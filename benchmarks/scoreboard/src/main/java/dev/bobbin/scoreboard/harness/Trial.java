package dev.bobbin.scoreboard.harness;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/**
 * What every benchmark is told, and a watchdog. A competitor that loses a task leaves its benchmark waiting in a way
 * that no interrupt ends, so the watchdog prints the threads and halts the fork, and the rest of the board goes on.
 */
@State(Scope.Benchmark)
public class Trial {
    private static final long GRACE_MILLIS = 40_000;

    @Param("bobbin")
    public String competitor;

    @Param("2")
    public int threads;

    @Setup
    public void watch(BenchmarkParams run) {
        long limit = GRACE_MILLIS + 2 * (millis(run.getWarmup()) + millis(run.getMeasurement()));
        Thread watchdog = new Thread(() -> haltAfter(limit), "watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    private static long millis(IterationParams iterations) {
        return iterations.getCount() * iterations.getTime().convertTo(MILLISECONDS);
    }

    private static void haltAfter(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            return;
        }
        System.err.println("The benchmark has not ended after " + millis + " ms.");
        for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
            System.err.print(thread);
        }
        Runtime.getRuntime().halt(1);
    }
}
