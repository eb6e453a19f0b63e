package dev.bobbin.processor.model;

import org.jspecify.annotations.Nullable;

/** The {@code @Retry}, {@code @Limit} and {@code @CircuitBreaker} that apply to one method. Each is null if none does. */
public record Resilience(
        @Nullable RetryValues retry,
        @Nullable Recovery recovery,
        @Nullable LimitValues limit,
        @Nullable BreakerValues breaker) {}
