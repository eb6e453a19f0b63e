package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.RESILIENCE;

import dev.bobbin.scoreboard.resilience.Batching;
import dev.bobbin.scoreboard.resilience.Crowds;
import dev.bobbin.scoreboard.resilience.Inserts;
import dev.bobbin.scoreboard.resilience.PolicyCalls;
import java.util.List;
import java.util.stream.Stream;

/** The rows of retry, limits, circuit breakers and batching. A peer's name is its library and then its pool. */
final class Resilience {
    private Resilience() {}

    static List<Row> rows() {
        return Stream.of(calls(), crowds(), batching()).flatMap(List::stream).toList();
    }

    private static List<Row> calls() {
        Workload guarded = Workload.of(PolicyCalls.class, "nothingTrips");
        return List.of(
                policies("guarded-round-trip", "Timeout, retry, breaker and limit, none tripping: round trip")
                        .target(8)
                        .of(guarded.with("batch", 1)),
                policies("guarded-fan-out", "The same in a fan-out of 256")
                        .target(4)
                        .of(guarded),
                policies("retry-at-once", "Every call fails once and is retried at once")
                        .target(2)
                        .of(Workload.of(PolicyCalls.class, "eachFailsOnce")));
    }

    private static List<Row> crowds() {
        Workload waiting = Workload.of(Crowds.class, "waitingForRetry").once();
        // The peers keep every key, and that does not fit the usual heap.
        Workload keys = Workload.of(Crowds.class, "limitedKeys").once().heap(1_536);
        return List.of(
                crowd("retry-waiting-time", "100,000 calls wait for a retry: time", Figure.FIRST_READING)
                        .subject("bobbin:unbounded")
                        .of(waiting),
                crowd("retry-waiting-bytes", "100,000 calls wait for a retry: bytes held", Figure.HELD_BYTES)
                        .subject("bobbin:unbounded")
                        .of(waiting),
                crowd("limited-keys-time", "A million limited keys: time", Figure.FIRST_READING)
                        .of(keys),
                crowd("limited-keys-bytes", "A million limited keys: bytes left behind", Figure.HELD_BYTES)
                        .of(keys));
    }

    private static List<Row> batching() {
        return List.of(
                Row.in(RESILIENCE, "batched-loads", "Batching, per element")
                        .peers("dataloader:forkjoin")
                        .outsiders("dataloader:jdk:unbounded", "dataloader:jboss", "dataloader:virtual")
                        .target(2)
                        .of(Workload.of(Batching.class)),
                Row.in(RESILIENCE, "batched-inserts", "Inserts from 64 callers into SQLite, against no `@Batched`")
                        .threads(Row.UNSIZED)
                        .subject("bobbin:batched")
                        .peers("bobbin:unbatched")
                        .target(10)
                        .of(Workload.of(Inserts.class)));
    }

    private static Row.Builder policies(String id, String title) {
        return Row.in(RESILIENCE, id, title)
                .peers("resilience4j:forkjoin", "resilience4j:jdk:unbounded", "failsafe:forkjoin")
                .outsiders(Stream.of("resilience4j:", "failsafe:")
                        .flatMap(library -> Stream.of("forkjoin", "jdk:unbounded", "jboss", "virtual")
                                .map(library::concat))
                        .toArray(String[]::new));
    }

    private static Row.Builder crowd(String id, String title, Figure figure) {
        return policies(id, title)
                .peers("resilience4j:forkjoin", "failsafe:forkjoin")
                .threads(2)
                .figure(figure)
                .target(2);
    }
}
