package dev.bobbin.scoreboard.competitor;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** A competitor's way of making an asynchronous call that has a result. */
public interface Caller {
    /** Starts call number {@code n}, whose result is {@link Work#answer}. */
    CompletableFuture<Integer> call(int n);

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
