package dev.bobbin.processor.model;

import java.util.List;

/** One {@code @CircuitBreaker}. */
public record BreakerValues(
        Member<String> name,
        Member<Double> failureRate,
        Member<Integer> window,
        Member<String> openFor,
        Member<List<FailureType>> on,
        Member<List<FailureType>> except) {}
