package dev.bobbin.scoreboard.resilience;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.failsafe.Bulkhead;
import dev.failsafe.CircuitBreaker;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dev.failsafe.Timeout;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Failsafe's {@code getAsync}, on executors that are made once and given the pool. */
final class FailsafeLibrary implements Library {
    private final ExecutorService pool;

    FailsafeLibrary(ExecutorService pool) {
        this.pool = pool;
    }

    @Override
    public Caller guarded(IntUnaryOperator body) {
        return caller(
                Failsafe.with(Timeout.<Integer>of(TIMEOUT))
                        .compose(retry().withDelay(Duration.ofMillis(100)).build())
                        .compose(CircuitBreaker.<Integer>builder()
                                .withFailureThreshold(WINDOW / 2, WINDOW)
                                .build())
                        .compose(Bulkhead.of(CONCURRENT)),
                body);
    }

    @Override
    public Caller retriedAtOnce(IntUnaryOperator body) {
        return caller(Failsafe.with(retry().build()), body);
    }

    @Override
    public Caller retriedLater(IntUnaryOperator body) {
        return caller(Failsafe.with(retry().withDelay(LONG_DELAY).build()), body);
    }

    @Override
    public Function<String, CompletableFuture<Integer>> limitedByKey() {
        ConcurrentMap<String, Bulkhead<Integer>> limits = new ConcurrentHashMap<>();
        return key -> Failsafe.with(limits.computeIfAbsent(key, absent -> Bulkhead.of(CONCURRENT_PER_KEY)))
                .with(pool)
                .getAsync(key::length);
    }

    @Override
    public void stop() {
        pool.shutdownNow();
    }

    private Caller caller(FailsafeExecutor<Integer> policies, IntUnaryOperator body) {
        FailsafeExecutor<Integer> executor = policies.with(pool);
        return n -> executor.getAsync(() -> body.applyAsInt(n));
    }

    private static RetryPolicyBuilder<Integer> retry() {
        return RetryPolicy.<Integer>builder().withMaxAttempts(ATTEMPTS);
    }
}
