package dev.bobbin.scoreboard.harness;

import dev.bobbin.scoreboard.competitor.Caller;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Starts some numbered jobs at once, then joins each and checks its result. For one thread. */
public final class Wave {
    private static final int STARTS = 1_024;

    private final int size;
    private final int[] expected;
    private int first;

    /** The results are worked out beforehand, so that checking one costs a comparison. */
    public Wave(int size, IntUnaryOperator expected) {
        this.size = size;
        this.expected = IntStream.range(0, STARTS + size).map(expected).toArray();
    }

    public void run(Caller job, Tasks done) {
        check(start(job), done);
    }

    public CompletableFuture<?>[] start(Caller job) {
        first = (first + 1) % STARTS;
        CompletableFuture<?>[] jobs = new CompletableFuture<?>[size];
        for (int i = 0; i < size; i++) {
            jobs[i] = job.call(first + i);
        }
        return jobs;
    }

    /** Takes what the latest {@link #start} returned. */
    public void check(CompletableFuture<?>[] jobs, Tasks done) {
        for (int i = 0; i < size; i++) {
            Check.equal(expected[first + i], (Integer) jobs[i].join(), "Result");
        }
        done.tasks += size;
    }
}
