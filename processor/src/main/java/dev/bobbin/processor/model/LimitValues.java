package dev.bobbin.processor.model;

/** One {@code @Limit}. */
public record LimitValues(
        Location location,
        Member<String> name,
        Member<Integer> concurrent,
        Member<String> rate,
        Member<Integer> burst,
        Member<Integer> queued) {}
