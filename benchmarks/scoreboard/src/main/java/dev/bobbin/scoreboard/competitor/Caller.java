package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** A competitor's way of making an asynchronous call that has a result. */
public interface Caller {
    /** What {@link #composeOn} chains on. */
    CompletableFuture<Object> START = completedFuture("start");

    /** Starts call number {@code n}. For a {@link Competitor}'s own caller, the result is {@link Work#answer}. */
    CompletableFuture<Integer> call(int n);

    /** Runs a body that returns a stage, in the cheapest way that the JDK has: one future and one task. */
    static <T> CompletableFuture<T> composeOn(Executor executor, Function<Object, CompletableFuture<T>> body) {
        return START.thenComposeAsync(body, executor);
    }

    /** Calls as users of a plain executor do. */
    static Caller on(Executor executor) {
        return n -> switch (n & 3) {
            case 0 -> supplyAsync(() -> Work.blend(n, n + 1), executor);
            case 1 -> {
                String word = Work.word(n);
                yield supplyAsync(() -> Work.length(word), executor);
            }
            default -> supplyAsync(() -> Work.square(n), executor);
        };
    }
}
