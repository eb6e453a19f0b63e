package dev.bobbin.processor.model;

import java.util.List;
import java.util.stream.Stream;

/** One {@code @Scheduled}. */
public record ScheduledValues(
        Location location,
        Member<String> pool,
        Member<String> fixedRate,
        Member<String> fixedDelay,
        Member<String> cron,
        Member<String> zone,
        Member<String> initialDelay,
        Member<String> timeout) {

    /** The members that say when the job runs and are set. There must be exactly one. */
    public List<Member<String>> triggers() {
        return Stream.of(fixedRate, fixedDelay, cron).filter(Member::isSet).toList();
    }
}
