package dev.bobbin.processor.model;

import java.util.List;

/** One {@code @Retry}. */
public record RetryValues(
        Member<Integer> attempts,
        Member<String> delay,
        Member<Double> multiplier,
        Member<String> maxDelay,
        Member<Double> jitter,
        Member<String> attemptTimeout,
        Member<List<FailureType>> on,
        Member<List<FailureType>> except,
        Member<String> recover) {}
