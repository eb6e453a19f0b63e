package resilience;

import dev.bobbin.*;
import java.util.*;
import java.util.concurrent.*;
import types.Nullable;

public class Batches<K> {
    @Async @Batched public void log(Collection<? extends CharSequence> entries) {}
    @Async(awaitable = true) @Batched(maxSize = 5, maxDelay = "10ms") public void store(Set<K> keys) {}
    @Async @Batched public CompletionStage<Void> flush(List<byte[]> data) { return null; }
    @Async @Batched public ArrayList<@Nullable Integer> measure(List<@Nullable String> addresses) { return null; }
    @Async @Batched public CompletableFuture<? extends List<? extends Number>> count(List<?> classes) { return null; }
    @Async @Batched public Map<Number, K> byNumber(List<Long> ids) { return null; }

    @Async @Batched @Retry(recover = "cached") @Limit(concurrent = 2) @CircuitBreaker
    public CompletionStage<Map<K, String>> load(Set<K> ids) { return null; }
    Map<K, String> cached(Set<K> ids, Throwable cause) { return null; }

    public static class Filled extends Batches<UUID> {
        @Override public void store(Set<UUID> keys) {}
    }

    static void use(Batches_FilledAsync facade, UUID id) {
        facade.log(new StringBuilder());
        CompletableFuture<Void> stored = facade.store(id);
        CompletableFuture<Void> flushed = facade.flush(new byte[0]);
        CompletableFuture<Integer> measured = facade.measure("");
        CompletableFuture<Number> counted = facade.count(1);
        CompletableFuture<UUID> found = facade.byNumber(1L);
        CompletableFuture<String> loaded = facade.load(id);
    }
}
