package dev.bobbin.scoreboard.resilience;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.bobbin.scoreboard.competitor.Caller;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Resilience4j's decorators for stages, around {@code supplyAsync}. Its semaphore bulkhead is the cheaper of its two. */
final class Resilience4jLibrary implements Library {
    private final ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(1);
    private final ExecutorService pool;

    Resilience4jLibrary(ExecutorService pool) {
        this.pool = pool;
        scheduler.setRemoveOnCancelPolicy(true);
    }

    @Override
    public Caller guarded(IntUnaryOperator body) {
        TimeLimiter timeout = TimeLimiter.of(TIMEOUT);
        Retry retry = retry(Duration.ofMillis(100));
        CircuitBreaker breaker = CircuitBreaker.of(
                "breaker",
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(WINDOW)
                        .minimumNumberOfCalls(WINDOW)
                        .build());
        Bulkhead limit = Bulkhead.of("limit", atMost(CONCURRENT));
        return n -> {
            Supplier<CompletionStage<Integer>> call = Bulkhead.decorateCompletionStage(limit, attempt(body, n));
            call = CircuitBreaker.decorateCompletionStage(breaker, call);
            call = Retry.decorateCompletionStage(retry, scheduler, call);
            return timeout.executeCompletionStage(scheduler, call).toCompletableFuture();
        };
    }

    @Override
    public Caller retriedAtOnce(IntUnaryOperator body) {
        return retried(retry(Duration.ZERO), body);
    }

    @Override
    public Caller retriedLater(IntUnaryOperator body) {
        return retried(retry(LONG_DELAY), body);
    }

    @Override
    public Function<String, CompletableFuture<Integer>> limitedByKey() {
        BulkheadRegistry limits = BulkheadRegistry.of(atMost(CONCURRENT_PER_KEY));
        return key -> limits.bulkhead(key)
                .executeCompletionStage(() -> supplyAsync(key::length, pool))
                .toCompletableFuture();
    }

    @Override
    public void stop() {
        scheduler.shutdownNow();
        pool.shutdownNow();
    }

    private Caller retried(Retry retry, IntUnaryOperator body) {
        return n -> retry.executeCompletionStage(scheduler, attempt(body, n)).toCompletableFuture();
    }

    private Supplier<CompletionStage<Integer>> attempt(IntUnaryOperator body, int n) {
        return () -> supplyAsync(() -> body.applyAsInt(n), pool);
    }

    private static Retry retry(Duration delay) {
        return Retry.of(
                "retry",
                RetryConfig.custom().maxAttempts(ATTEMPTS).waitDuration(delay).build());
    }

    private static BulkheadConfig atMost(int calls) {
        return BulkheadConfig.custom().maxConcurrentCalls(calls).build();
    }
}
