package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.CALLS;

import dev.bobbin.scoreboard.workload.Calls;
import dev.bobbin.scoreboard.workload.Flood;
import dev.bobbin.scoreboard.workload.Million;
import dev.bobbin.scoreboard.workload.Recursion;
import dev.bobbin.scoreboard.workload.Startup;
import dev.bobbin.scoreboard.workload.Timers;
import java.util.List;
import java.util.stream.Stream;

/** All the rows, and those of bare calls and tasks. */
public final class Board {
    static final String[] POOLS = {"jdk:linked", "jdk:array", "forkjoin", "virtual", "jboss", "jetty"};
    static final String[] EVERYONE =
            Stream.concat(Stream.of(POOLS), Stream.of("spring", "micronaut")).toArray(String[]::new);

    private Board() {}

    /** Every row, in the order of the pages. */
    public static List<Row> rows() {
        return Stream.of(
                        calls(),
                        floods(),
                        others(),
                        Applications.rows(),
                        Resilience.rows(),
                        Guards.rows(),
                        Features.rows())
                .flatMap(List::stream)
                .toList();
    }

    static Workload batchOf(int calls) {
        return Workload.of(Calls.class).with("batch", calls);
    }

    private static List<Row> calls() {
        return List.of(
                Row.in(CALLS, "round-trip", "Round trip: one call, then `join`")
                        .peers("jdk:array", "forkjoin")
                        .onlyAt(2, "forkjoin")
                        .onlyAt(32, "jdk:array")
                        .outsiders(EVERYONE)
                        .target(30)
                        .of(batchOf(1)),
                Row.in(CALLS, "fan-out-8", "Fan-out: 8 calls, then join all")
                        .peers("forkjoin", "jetty")
                        .onlyAt(32, "jetty")
                        .outsiders(EVERYONE)
                        .target(10)
                        .of(batchOf(8)),
                fanOut("fan-out-256", "Fan-out: 256 calls, then join all")
                        .target(2)
                        .of(batchOf(256)),
                fanOut("supply-async", "The same with `supplyAsync` on Bobbin's pool")
                        .subject("bobbin:supply-async")
                        .target(3)
                        .of(batchOf(256)),
                fanOut("bytes", "Bytes allocated per call")
                        .figure(Figure.BYTES)
                        .target(1.8)
                        .of(batchOf(256)));
    }

    /** These rows share their peers' forks. */
    private static Row.Builder fanOut(String id, String title) {
        return Row.in(CALLS, id, title)
                .peers("jdk:linked", "forkjoin", "jetty")
                .onlyAt(2, "jetty")
                .onlyAt(32, "jdk:linked")
                .outsiders(EVERYONE);
    }

    private static List<Row> floods() {
        Workload flood = Workload.of(Flood.class);
        return List.of(
                Row.in(CALLS, "flood-1", "Flood of tiny tasks, 1 producer")
                        .peers("jdk:array", "forkjoin", "jboss")
                        .onlyAt(2, "jboss")
                        .onlyAt(32, "jdk:array")
                        .outsiders(EVERYONE)
                        .target(3)
                        .of(flood),
                Row.in(CALLS, "flood-8", "Flood of tiny tasks, 8 producers")
                        .peers("jdk:array", "forkjoin")
                        .onlyAt(32, "jdk:array")
                        .outsiders(EVERYONE)
                        .target(3)
                        .of(flood.with("producers", 8)),
                Row.in(CALLS, "million", "A million `submit`s, unbounded queue")
                        .subject("bobbin:unbounded")
                        .peers("jdk:unbounded", "forkjoin", "jboss")
                        .onlyAt(2, "jboss")
                        .onlyAt(32, "jdk:unbounded")
                        .outsiders("virtual")
                        .target(2)
                        .of(Workload.of(Million.class)),
                // Micronaut can only log a failure, and the JDK's pool loses a thread to each whatever its queue.
                Row.in(CALLS, "throwing", "Every task throws")
                        .peers("forkjoin", "jboss", "jetty")
                        .onlyAt(2, "jboss")
                        .onlyAt(32, "jetty")
                        .outsiders("jdk:linked", "virtual", "spring")
                        .target(2)
                        .of(flood.with("throwing", true)));
    }

    private static List<Row> others() {
        return List.of(
                timers(CALLS, "timers-brief", "Arm and cancel a timer, 100,000 pending")
                        .target(2)
                        .of(Workload.of(Timers.class, "brief")),
                Row.in(CALLS, "recursive-futures", "Recursive fan-out with futures")
                        .subject("bobbin:stealing")
                        .peers("forkjoin:composing")
                        .references("forkjoin:recursive-task")
                        .target(2)
                        .of(Workload.of(Recursion.class, "futures")),
                Row.in(CALLS, "recursive-execute", "Recursive fan-out with `execute`")
                        .subject("bobbin:stealing")
                        .peers("forkjoin:lifo")
                        .target(Target.LEVEL)
                        .of(Workload.of(Recursion.class, "execute")),
                Row.in(CALLS, "startup", "JVM start to first result, whole process")
                        .threads(Row.UNSIZED)
                        .peers("micronaut")
                        .outsiders("spring")
                        .references("jdk:unbounded")
                        .target(7)
                        .of(Workload.of(Startup.class).warmUp(0.25)));
    }

    /** No timer fires, so the size of the pool does not matter. */
    static Row.Builder timers(Section section, String id, String title) {
        return Row.in(section, id, title)
                .threads(2)
                .peers("jdk:scheduled", "netty")
                .outsiders("jboss");
    }
}
