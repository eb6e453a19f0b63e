package dev.bobbin.micrometer;

import static java.util.stream.Collectors.groupingBy;

import dev.bobbin.pool.MethodStats;
import dev.bobbin.runtime.Bobbin;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Reads the methods' figures for their meters. A Bobbin gives those of all methods at once, while a registry asks meter by
 * meter, so a scrape would cost the square of their number. With many methods, the meters therefore share a recent reading.
 */
final class MethodFigures {
    private static final int MOST_READ_AFRESH = 50;
    private static final long SHARED_NANOS = Duration.ofSeconds(1).toNanos();

    private final Bobbin bobbin;
    private volatile Reading latest = new Reading(Map.of(), 0);

    /** What a method's meters are tagged with. */
    record Name(String pool, String method) {
        static Name of(MethodStats stats) {
            return new Name(stats.pool(), stats.method());
        }
    }

    private record Reading(Map<Name, List<MethodStats>> byName, long nanoTime) {}

    MethodFigures(Bobbin bobbin) {
        this.bobbin = bobbin;
    }

    List<MethodStats> of(Name name) {
        Reading reading = latest;
        if (reading.byName.size() <= MOST_READ_AFRESH || System.nanoTime() - reading.nanoTime > SHARED_NANOS) {
            reading = new Reading(bobbin.methodStats().stream().collect(groupingBy(Name::of)), System.nanoTime());
            latest = reading;
        }
        return reading.byName.getOrDefault(name, List.of());
    }
}
