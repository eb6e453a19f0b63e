package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.BOARD;
import static dev.bobbin.scoreboard.board.Section.GUARDS;

import dev.bobbin.scoreboard.workload.Calls;
import dev.bobbin.scoreboard.workload.Flood;
import dev.bobbin.scoreboard.workload.Idle;
import dev.bobbin.scoreboard.workload.LightTraffic;
import dev.bobbin.scoreboard.workload.LongTasks;
import dev.bobbin.scoreboard.workload.Methods;
import dev.bobbin.scoreboard.workload.Million;
import dev.bobbin.scoreboard.workload.Recursion;
import dev.bobbin.scoreboard.workload.Scaling;
import dev.bobbin.scoreboard.workload.Startup;
import dev.bobbin.scoreboard.workload.Timers;
import java.util.List;
import java.util.stream.Stream;

/** The rows of the scoreboard and its guards. */
public final class Board {
    private static final String[] POOLS = {"jdk:linked", "jdk:array", "forkjoin", "virtual", "jboss", "jetty"};
    private static final String[] EVERYONE =
            Stream.concat(Stream.of(POOLS), Stream.of("spring", "micronaut")).toArray(String[]::new);

    /** At most 1.25 times the peer's figure. */
    private static final double A_QUARTER_MORE = 0.8;

    private static final double LEVEL = 0.95;
    private static final double WITHIN_NOISE = 0.9;

    /** Cache misses alone can double the time of each item; a cost that grows with the square would give 0.1. */
    private static final double LINEAR_TIME = 0.5;

    private static final double LINEAR_MEMORY = 0.8;

    /** At a thousand tasks a second, the JIT takes seconds to recompile for the paths that park. */
    private static final double SETTLING = 5;

    private Board() {}

    /** Every row, in the order of the page. */
    public static List<Row> rows() {
        return Stream.of(calls(), floods(), others(), guards(), scaling(), Features.rows())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> calls() {
        return List.of(
                Row.in(BOARD, "round-trip", "Round trip: one call, then `join`")
                        .peers(EVERYONE)
                        .target(10)
                        .of(batchOf(1)),
                Row.in(BOARD, "fan-out-8", "Fan-out: 8 calls, then join all")
                        .peers(EVERYONE)
                        .target(2)
                        .of(batchOf(8)),
                Row.in(BOARD, "fan-out-256", "Fan-out: 256 calls, then join all")
                        .peers(EVERYONE)
                        .target(2)
                        .of(batchOf(256)),
                Row.in(BOARD, "bytes", "Bytes allocated per call")
                        .figure(Figure.BYTES)
                        .peers(EVERYONE)
                        .target(Target.AHEAD)
                        .of(batchOf(256)));
    }

    private static List<Row> floods() {
        Workload flood = Workload.of(Flood.class);
        return List.of(
                Row.in(BOARD, "flood-1", "Flood of tiny tasks, 1 producer")
                        .peers(EVERYONE)
                        .target(2)
                        .of(flood),
                Row.in(BOARD, "flood-8", "Flood of tiny tasks, 8 producers")
                        .peers(EVERYONE)
                        .target(2)
                        .of(flood.with("producers", 8)),
                Row.in(BOARD, "million", "A million `submit`s, unbounded queue")
                        .subject("bobbin:unbounded")
                        .peers("jdk:unbounded", "forkjoin", "virtual", "jboss")
                        .target(2)
                        .of(Workload.of(Million.class)),
                // Micronaut can only log a failure, and the JDK's pool loses a thread to each whatever its queue.
                Row.in(BOARD, "throwing", "Every task throws")
                        .peers("jdk:linked", "forkjoin", "virtual", "jboss", "jetty", "spring")
                        .target(2)
                        .of(flood.with("throwing", true)));
    }

    private static List<Row> others() {
        return List.of(
                Row.in(BOARD, "timers", "Arm and cancel a timer, 100,000 pending")
                        .peers("jdk:scheduled", "jboss", "netty")
                        .target(2)
                        .of(Workload.of(Timers.class)),
                Row.in(BOARD, "recursive-futures", "Recursive fan-out with futures")
                        .subject("bobbin:stealing")
                        .peers("forkjoin:joining", "forkjoin:composing")
                        .references("forkjoin:recursive-task")
                        .target(2)
                        .of(Workload.of(Recursion.class, "futures")),
                Row.in(BOARD, "recursive-execute", "Recursive fan-out with `execute`")
                        .subject("bobbin:stealing")
                        .peers("forkjoin:lifo")
                        .target(LEVEL)
                        .of(Workload.of(Recursion.class, "execute")),
                Row.in(BOARD, "startup", "JVM start to first result, whole process")
                        .threads(Row.UNSIZED)
                        .peers("spring", "micronaut")
                        .references("jdk:unbounded")
                        .target(4)
                        .of(Workload.of(Startup.class).warmUp(0.25)));
    }

    private static List<Row> guards() {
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
                        .target(Target.ZERO)
                        .of(Workload.of(Idle.class).once()),
                Row.in(GUARDS, "start-delay", "Delay from `execute` on an idle pool to the start")
                        .figure(Figure.FIRST_READING)
                        .peers(POOLS)
                        .target(A_QUARTER_MORE)
                        .of(lightTraffic("startDelay")),
                Row.in(GUARDS, "busy-round-trip", "Round trip with every core busy")
                        .peers("jdk:linked")
                        .target(WITHIN_NOISE)
                        .of(batchOf(1).with("busy", true).warmUp(1.5)),
                Row.in(GUARDS, "busy-fan-out", "Fan-out of 8 with every core busy")
                        .peers("jdk:linked")
                        .target(WITHIN_NOISE)
                        .of(batchOf(8).with("busy", true).warmUp(1.5)),
                Row.in(GUARDS, "computing", "Tasks that compute for about 10 µs")
                        .peers(POOLS)
                        .target(LEVEL)
                        .of(Workload.of(LongTasks.class, "computing").warmUp(0.5)),
                // Virtual threads would run all of these at once, not 32 at a time.
                Row.in(GUARDS, "blocking", "Tasks that block for 1 ms")
                        .threads(32)
                        .peers("jdk:linked", "jdk:array", "forkjoin", "jboss", "jetty")
                        .target(LEVEL)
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

    private static Workload batchOf(int calls) {
        return Workload.of(Calls.class).with("batch", calls);
    }

    private static Workload lightTraffic(String method) {
        return Workload.of(LightTraffic.class, method).warmUp(0.25);
    }
}
