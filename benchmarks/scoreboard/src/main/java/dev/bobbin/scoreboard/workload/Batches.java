package dev.bobbin.scoreboard.workload;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/** Starts batches of calls through one way in, waits for them in order and checks what they return. */
final class Batches {
    private static final int LARGEST = 2_048;
    private static final int STARTS = 1_024;

    /** At {@code n}, the sum of the answers to the calls before number {@code n}. */
    private final int[] answersBefore = new int[STARTS + LARGEST + 1];

    private final Way way;
    private int first;

    Batches(Competitor competitor, String way) {
        for (int n = 1; n < answersBefore.length; n++) {
            answersBefore[n] = answersBefore[n - 1] + Work.answer(n - 1);
        }
        this.way = switch (way) {
            case "call" -> calls(competitor.caller());
            case "schedule-later" -> scheduled((ScheduledExecutorService) competitor.service());
            case "invoke-all" -> invokeAll(competitor.service());
            default -> throw new IllegalArgumentException("No way in is called " + way);
        };
    }

    void run(int size) throws ExecutionException, InterruptedException {
        first = (first + 1) % STARTS;
        Check.equal(answersBefore[first + size] - answersBefore[first], way.sum(first, size), "Sum of results");
    }

    private static Way calls(Caller caller) {
        return (first, size) -> {
            if (size == 1) {
                return caller.call(first).join();
            }
            // A new array each time: storing into an old one would add the collector's card marking to every call.
            CompletableFuture<?>[] calls = new CompletableFuture<?>[size];
            for (int i = 0; i < size; i++) {
                calls[i] = caller.call(first + i);
            }
            int sum = 0;
            for (CompletableFuture<?> call : calls) {
                sum += (Integer) call.join();
            }
            return sum;
        };
    }

    private static Way scheduled(ScheduledExecutorService pool) {
        return (first, size) -> {
            List<Future<Integer>> futures = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                futures.add(pool.schedule(task(first + i), 1, MILLISECONDS));
            }
            return sum(futures);
        };
    }

    private static Way invokeAll(ExecutorService pool) {
        return (first, size) -> {
            List<Callable<Integer>> tasks = new ArrayList<>(size);
            for (int i = 0; i < size; i++) {
                tasks.add(task(first + i));
            }
            return sum(pool.invokeAll(tasks));
        };
    }

    private static Callable<Integer> task(int n) {
        return () -> Work.answer(n);
    }

    private static int sum(List<Future<Integer>> futures) throws ExecutionException, InterruptedException {
        int sum = 0;
        for (Future<Integer> future : futures) {
            sum += future.get();
        }
        return sum;
    }

    private interface Way {
        int sum(int first, int size) throws ExecutionException, InterruptedException;
    }
}
