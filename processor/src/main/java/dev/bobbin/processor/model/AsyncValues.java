package dev.bobbin.processor.model;

import dev.bobbin.Policy;
import java.util.stream.Stream;

/** One {@code @Async}. */
public record AsyncValues(
        Location location,
        Member<String> pool,
        Member<Policy> policy,
        Member<String> timeout,
        Member<Integer> priority,
        Member<Boolean> awaitable) {

    /** Whether any member was written. */
    public boolean hasMembers() {
        return Stream.of(pool, policy, timeout, priority, awaitable).anyMatch(Member::written);
    }
}
