package dev.bobbin.scoreboard.competitor;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;

/** Per-key order on a plain executor: each call is chained on its key's last, and an idle key is forgotten. */
final class KeyedChains implements Caller {
    private final ConcurrentMap<Integer, CompletableFuture<Integer>> lastCalls = new ConcurrentHashMap<>();
    private final Executor executor;

    KeyedChains(Executor executor) {
        this.executor = executor;
    }

    static Integer key(int n) {
        return n % 100;
    }

    @Override
    public CompletableFuture<Integer> call(int n) {
        Integer key = key(n);
        CompletableFuture<Integer> call = lastCalls.compute(
                key,
                (same, last) -> last == null
                        ? CompletableFuture.supplyAsync(() -> Work.answer(n), executor)
                        : last.handleAsync((result, failure) -> Work.answer(n), executor));
        return call.whenComplete((result, failure) -> lastCalls.remove(key, call));
    }
}
