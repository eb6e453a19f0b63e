package dev.bobbin.scoreboard.workload;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Trial;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Whether any of Bobbin's threads wakes up once a spike is over and the pool has shrunk. */
@State(Scope.Benchmark)
public class Idle {
    private static final long SETTLE_MILLIS = 1_500;
    private static final long WATCH_MILLIS = 1_000;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    /** Reads the wake-ups seen, plus one for each thread that waits with a timeout and so would wake later. */
    @Benchmark
    public void run(Trial trial, Readings readings) throws InterruptedException {
        Set<Long> strangers = new HashSet<>();
        Arrays.stream(threads.getAllThreadIds()).forEach(strangers::add);
        PoolSpec spec = PoolSpec.io("io").threads(1, trial.threads).keepAlive(Duration.ofMillis(20));
        try (Bobbin bobbin = Bobbin.builder().pool(spec).build()) {
            ThreadPool pool = bobbin.pool("io");
            pool.invokeAll(
                    Collections.nCopies(4 * trial.threads, Executors.callable(() -> LongTasks.block(1_000_000))));
            while (pool.stats().threads() > 1) {
                Thread.sleep(20);
            }
            Thread.sleep(SETTLE_MILLIS);
            long waitsBefore = waits(threadsOtherThan(strangers));
            long startedBefore = threads.getTotalStartedThreadCount();
            Thread.sleep(WATCH_MILLIS);
            List<ThreadInfo> after = threadsOtherThan(strangers);
            long restless = after.stream()
                    .filter(thread -> thread.getThreadState() != Thread.State.WAITING)
                    .count();
            long started = threads.getTotalStartedThreadCount() - startedBefore;
            readings.add((double) (Math.abs(waits(after) - waitsBefore) + restless + started));
        }
    }

    private List<ThreadInfo> threadsOtherThan(Set<Long> strangers) {
        return Arrays.stream(threads.dumpAllThreads(false, false, 0))
                .filter(thread -> !strangers.contains(thread.getThreadId()))
                .toList();
    }

    private static long waits(List<ThreadInfo> threads) {
        return threads.stream().mapToLong(ThreadInfo::getWaitedCount).sum();
    }
}
