package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.GUARDS;

import dev.bobbin.scoreboard.workload.Arrivals;
import dev.bobbin.scoreboard.workload.Idle;
import dev.bobbin.scoreboard.workload.LightTraffic;
import dev.bobbin.scoreboard.workload.LongTasks;
import dev.bobbin.scoreboard.workload.Methods;
import dev.bobbin.scoreboard.workload.Scaling;
import java.util.List;
import java.util.stream.Stream;

/** The rows that show what a win must not cost. */
final class Guards {
    /** At most 1.25 times the peer's figure. */
    private static final double A_QUARTER_MORE = 0.8;

    private static final double WITHIN_NOISE = 0.9;

    /** Cache misses alone can double the time of each item; a cost that grows with the square would give 0.1. */
    private static final double LINEAR_TIME = 0.5;

    private static final double LINEAR_MEMORY = 0.8;

    /** At a thousand tasks a second, the JIT takes seconds to recompile for the paths that park. */
    private static final double SETTLING = 5;

    private Guards() {}

    static List<Row> rows() {
        return Stream.concat(costs().stream(), scaling().stream()).toList();
    }

    private static List<Row> costs() {
        return List.of(
                Row.in(GUARDS, "cpu-execute", "CPU per `execute` at 1,000 a second")
                        .figure(Figure.FIRST_READING)
                        .peers("jdk:linked")
                        .target(A_QUARTER_MORE)
                        .of(lightTraffic("cpuPerTask").warmUp(SETTLING)),
                Row.in(GUARDS, "cpu-call", "CPU per call and `join` at 1,000 a second")
                        .figure(Figure.FIRST_READING)
                        .peers("jdk:linked")
                        .target(A_QUARTER_MORE)
                        .of(lightTraffic("cpuPerCall").warmUp(SETTLING)),
                Row.in(GUARDS, "idle", "Wake-ups of an idle Bobbin")
                        .figure(Figure.COUNT)
                        .threads(32)
                        .target(Target.ZERO)
                        .of(Workload.of(Idle.class).once()),
                Row.in(GUARDS, "start-delay", "Delay from `execute` on an idle pool to the start")
                        .figure(Figure.FIRST_READING)
                        .peers("forkjoin", "jboss")
                        .outsiders(Board.POOLS)
                        .target(A_QUARTER_MORE)
                        .of(lightTraffic("startDelay")),
                arrivals("start-p99", "99th percentile of the wait to start, 50,000 random arrivals a second", false),
                arrivals(
                        "start-neighbour",
                        "99th percentile of that wait, while a thread takes a core now and then",
                        true),
                Row.in(GUARDS, "busy-round-trip", "Round trip with every core busy")
                        .peers("jdk:linked")
                        .target(WITHIN_NOISE)
                        .of(Board.batchOf(1).with("busy", true).warmUp(1.5)),
                Row.in(GUARDS, "busy-fan-out", "Fan-out of 8 with every core busy")
                        .peers("jdk:linked")
                        .target(WITHIN_NOISE)
                        .of(Board.batchOf(8).with("busy", true).warmUp(1.5)),
                Row.in(GUARDS, "computing", "Tasks that compute for about 10 µs")
                        .peers("jdk:linked", "virtual")
                        .outsiders(Board.POOLS)
                        .target(Target.LEVEL)
                        .of(Workload.of(LongTasks.class, "computing").warmUp(0.5)),
                // Virtual threads would run all of these at once, not 32 at a time.
                Row.in(GUARDS, "blocking", "Tasks that block for 1 ms")
                        .threads(32)
                        .peers("jdk:linked")
                        .outsiders("jdk:array", "forkjoin", "jboss", "jetty")
                        .target(Target.LEVEL)
                        .of(Workload.of(LongTasks.class, "blocking").warmUp(0.25)));
    }

    private static List<Row> scaling() {
        return Stream.of(
                        tenfold("backlog", "Backlog of 100,000 against 10,000", Workload.of(Scaling.class, "backlog")),
                        tenfold("timers", "100,000 timers against 10,000", Workload.of(Scaling.class, "timers")),
                        tenfold("keys", "20,000 keys against 2,000", Workload.of(Scaling.class, "keys")),
                        tenfold("pools", "100 pools against 10", Workload.of(Scaling.class, "pools")),
                        tenfold(
                                "methods",
                                "200 annotated methods against 20",
                                Workload.of(Methods.class).warmUp(2)))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> tenfold(String id, String title, Workload workload) {
        return List.of(
                tenfold(id + "-time", title + ": time for each")
                        .target(LINEAR_TIME)
                        .of(workload),
                tenfold(id + "-bytes", title + ": bytes for each")
                        .figure(Figure.BYTES)
                        .target(LINEAR_MEMORY)
                        .of(workload));
    }

    private static Row.Builder tenfold(String id, String title) {
        return Row.in(GUARDS, "tenfold-" + id, title)
                .threads(2)
                .subject("bobbin:tenfold")
                .peers("bobbin:usual");
    }

    /** While the JIT has a core, the figure shows little else, and at this rate it takes seconds to finish. */
    private static Row arrivals(String id, String title, boolean neighbour) {
        return Row.in(GUARDS, id, title)
                .figure(Figure.FIRST_READING)
                .threads(8, 32)
                .peers("jdk:linked", "forkjoin", "jboss")
                .outsiders(Board.POOLS)
                .target(Target.LEVEL)
                .of(Workload.of(Arrivals.class)
                        .with("neighbour", neighbour)
                        .warmUp(5)
                        .measure(2));
    }

    private static Workload lightTraffic(String method) {
        return Workload.of(LightTraffic.class, method).warmUp(0.25);
    }
}
