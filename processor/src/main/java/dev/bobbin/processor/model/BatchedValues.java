package dev.bobbin.processor.model;

/** One {@code @Batched}. */
public record BatchedValues(Member<Integer> maxSize, Member<String> maxDelay) {}
