package resilience;

import dev.bobbin.*;
import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import types.Nullable;

public class Recovering<T> {
    @Async @Retry(recover = "ignore") public void nothing(long id, double weight) {}
    void ignore(long id, double weight, Throwable cause) {}
    private void ignore(String another, Hidden overload) {}
    private static class Hidden {}

    @Async @Retry(recover = "later") public int plain() { return 0; }
    CompletionStage<Integer> later(Throwable cause) { return null; }

    @Async @Retry(recover = " now ") public CompletableFuture<? extends Number> staged(List<@Nullable T> values) { return null; }
    long now(List<T> values, Exception cause) throws IOException { return 0; }

    @Async @Retry(recover = "waited") public List<String> subtype(String... words) { return null; }
    Future<ArrayList<String>> waited(String[] words, IOException cause) { return null; }

    @Async @Retry(recover = "fallback") public <R extends Number> List<? extends R> generic(Class<R> type, R[] more) { return null; }
    <S extends Number> List<? extends S> fallback(Class<S> type, S[] more, Throwable cause) { return null; }

    @Async @Retry(recover = "wide") public T wide(int a, int b, int cause, T c, T d, T rest) { return null; }
    @Deprecated T wide(int a, int b, int c, T d, T e, T f, RuntimeException cause) { return null; }

    @Async
    @Retry(attempts = 2, delay = "1s", multiplier = 3, maxDelay = "1m", jitter = 0, attemptTimeout = "5s",
            on = {IOException.class, Old.class}, except = java.io.EOFException.class)
    @CircuitBreaker(name = "$L \"*/", failureRate = 1, window = 5, openFor = "1h", on = Throwable.class, except = {})
    @Limit(name = "all", concurrent = 2, rate = "5 per second", burst = 3, queued = 0)
    public void everything(@LimitedBy int tenant, @OrderedBy String account) {}

    @Deprecated public static class Old extends RuntimeException { private static final long serialVersionUID = 1; }

    @Scheduled(fixedDelay = "1m", timeout = "30s") @Retry(recover = "skip") void job() {}
    void skip(Throwable cause) {}

    public static class Filled extends Recovering<String> {}
}
