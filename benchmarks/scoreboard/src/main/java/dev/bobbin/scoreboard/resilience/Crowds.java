package dev.bobbin.scoreboard.resilience;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Heap;
import dev.bobbin.scoreboard.harness.Readings;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Trial;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Very many waiting calls, or keys. Each benchmark reads the time for one of them and the heap that one holds. Every
 * round has a library of its own, so that nothing is left over from the last.
 */
@State(Scope.Benchmark)
public class Crowds {
    private static final int WAITING = 100_000;
    private static final int KEYS = 1_000_000;
    private static final int BATCH = 250;

    /** Time for the last calls to be put away, after their bodies have ended. */
    private static final long SETTLE_MILLIS = 50;

    @Benchmark
    public void waitingForRetry(Trial trial, Readings readings) throws Exception {
        for (int round = 0; round < 5; round++) {
            waitForRetry(Library.start(trial), round < 2 ? new Readings() : readings);
        }
    }

    @Benchmark
    public void limitedKeys(Trial trial, Readings readings) throws Exception {
        callEachKey(Library.start(trial), KEYS / 4, new Readings());
        callEachKey(Library.start(trial), KEYS, readings);
    }

    private static void waitForRetry(Library library, Readings readings) throws InterruptedException {
        CountDownLatch attempted = new CountDownLatch(WAITING);
        LongAdder attempts = new LongAdder();
        Caller failing = library.retriedLater(n -> {
            attempts.increment();
            attempted.countDown();
            throw Stage.PLANNED_FAILURE;
        });
        List<CompletableFuture<Integer>> calls = new ArrayList<>(WAITING);
        long before = Heap.liveBytes();
        long start = System.nanoTime();
        for (int n = 0; n < WAITING; n++) {
            calls.add(failing.call(n));
        }
        attempted.await();
        read(readings, start, before, WAITING);
        Check.equal(WAITING, attempts.sum(), "Attempts");
        Check.equal(0, calls.stream().filter(Future::isDone).count(), "Calls that did not wait");
        calls.forEach(call -> call.cancel(false));
        library.stop();
    }

    private static void callEachKey(Library library, int keys, Readings readings) throws InterruptedException {
        Function<String, CompletableFuture<Integer>> limited = library.limitedByKey();
        long before = Heap.liveBytes();
        long start = System.nanoTime();
        for (int first = 0; first < keys; first += BATCH) {
            callBatch(limited, first);
        }
        try {
            read(readings, start, before, keys);
        } finally {
            // What a peer keeps for its keys hangs on this alone.
            Reference.reachabilityFence(limited);
        }
        library.stop();
    }

    private static void callBatch(Function<String, CompletableFuture<Integer>> limited, int first) {
        List<CompletableFuture<Integer>> calls = new ArrayList<>(BATCH);
        int letters = 0;
        for (int n = first; n < first + BATCH; n++) {
            String key = "customer-" + n;
            letters += key.length();
            calls.add(limited.apply(key));
        }
        Check.equal(letters, calls.stream().mapToInt(CompletableFuture::join).sum(), "Sum of results");
    }

    private static void read(Readings readings, long start, long heapBefore, int count) throws InterruptedException {
        double nanos = (double) (System.nanoTime() - start) / count;
        Thread.sleep(SETTLE_MILLIS);
        // Under a byte for each is the heap's own noise, and a ratio to that would mean nothing.
        readings.add(nanos, Math.max(1, (double) (Heap.liveBytes() - heapBefore) / count));
    }
}
