package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.FEATURES;

import dev.bobbin.scoreboard.workload.Flood;
import dev.bobbin.scoreboard.workload.FullPool;
import dev.bobbin.scoreboard.workload.SelfSizing;
import dev.bobbin.scoreboard.workload.SmallAndLarge;
import dev.bobbin.scoreboard.workload.Snapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Each feature against the nearest thing that the JDK has. */
final class Features {
    static final Workload CALLS = through("call");

    private static final String JDK = "jdk:linked";
    private static final double FULL_POOL_NANOS = 100;
    private static final double SNAPSHOT_NANOS = 100_000_000;

    private final List<Row> rows = new ArrayList<>();

    private Features() {}

    static List<Row> rows() {
        Features features = new Features();
        features.waysIn();
        features.queuesAndKinds();
        features.policies();
        features.options();
        features.selfSizing();
        features.lookingInside();
        return features.rows;
    }

    private void waysIn() {
        variant("way", "proxy", "Proxy", JDK);
        both("way-invoke-all", "`invokeAll`", through("invoke-all"), row -> row.peers(JDK));
        both("way-schedule-later", "`schedule` in 1 ms", through("schedule-later"), row -> row.peers("jdk:scheduled"));
        rows.add(row("way-void", "Facade's `void` method, flood")
                .subject("bobbin:void")
                .peers("jdk:array", "forkjoin", "jboss")
                .of(Workload.of(Flood.class)));
    }

    private void queuesAndKinds() {
        variant("queue", "priority", "Priority queue, two priorities", "jdk:priority");
        variant("queue", "stealing", "Work-stealing queue", "forkjoin");
        both(
                "kind-io",
                "`io` pool",
                CALLS,
                row -> row.threads(Row.UNSIZED).subject("bobbin:io").peers("jdk:2N+1"));
    }

    private void policies() {
        // While there is room, only the discarding policies cost more than the default.
        variant("policy", "discard-oldest", "`DISCARD_OLDEST` with room", JDK);
        Workload overflow = Workload.of(FullPool.class, "execute").warmUp(0.5).measure(0.5);
        // The JDK's figure is all but the cost of its exception.
        rows.add(full("abort")
                .target(new Target(Target.Kind.MARGIN, FULL_POOL_NANOS))
                .of(overflow));
        for (String policy : List.of("caller-runs", "discard", "discard-oldest")) {
            rows.add(full(policy)
                    .target(new Target(Target.Kind.UNDER, FULL_POOL_NANOS))
                    .of(overflow));
        }
        rows.add(full("new-thread")
                .of(Workload.of(FullPool.class, "submitAndWait").warmUp(0.5).measure(0.5)));
        rows.add(full("block").of(Workload.of(Flood.class).with("producers", 8).with("windowed", false)));
    }

    private void options() {
        both(
                "option-timeout",
                "Timeout",
                CALLS,
                row -> row.subject("bobbin:timeout").peers("jdk:timeout").target(2));
        variant("option", "context", "Context propagator", "jdk:context");
        variant("option", "listener", "Listener before and after each task", "jdk:listener");
        variant("option", "tracing", "Caller tracing", "jdk:tracing");
        variant("option", "metrics", "Metrics", "jdk:metrics");
        variant("option", "jfr", "Flight Recorder, recording every task", JDK);
    }

    private void selfSizing() {
        rows.add(row("self-sizing", "`mixed` in its fifth second, waiting to computing 30:1")
                .figure(Figure.FIRST_READING)
                .threads(Row.UNSIZED)
                .subject("bobbin:mixed")
                .peers("jdk:2N(1+r)")
                .outsiders("jdk:N+1", "jdk:2N+1", "jdk:N(1+r)")
                .target(0.9)
                .of(Workload.of(SelfSizing.class).with("ratio", 30).once()));
    }

    private void lookingInside() {
        withConsole("round-trip", "round trip", Board.batchOf(1));
        withConsole("fan-out", "fan-out of 256", Board.batchOf(256));
        withConsole("flood", "flood", Workload.of(Flood.class));
        for (String awaited : List.of("worker", "key", "limit")) {
            rows.add(row("snapshot-" + awaited, "A snapshot, while a million calls wait for a " + awaited)
                    .target(new Target(Target.Kind.UNDER, SNAPSHOT_NANOS))
                    .of(Workload.of(Snapshots.class).with("waitingFor", awaited).heap(1_536)));
        }
    }

    /** For long enough that each iteration has a request in it. */
    private void withConsole(String id, String title, Workload workload) {
        rows.add(row("console-" + id, "With the console open, against Bobbin without: " + title)
                .subject("bobbin:console")
                .peers("bobbin")
                .target(Target.LEVEL)
                .of(workload.warmUp(3).measure(10)));
    }

    private void variant(String group, String variant, String title, String peer) {
        both(
                group + "-" + variant,
                title,
                CALLS,
                row -> row.subject("bobbin:" + variant).peers(peer));
    }

    private static Row.Builder full(String policy) {
        return row("full-" + policy, constant(policy) + " on a full pool")
                .subject("bobbin:" + policy)
                .peers("jdk:" + policy);
    }

    private void both(String id, String title, Workload workload, UnaryOperator<Row.Builder> details) {
        rows.add(details.apply(row(id + "-small", title + ", small"))
                .figure(Figure.FIRST_READING)
                .of(workload));
        rows.add(details.apply(row(id + "-large", title + ", large"))
                .figure(Figure.SECOND_READING)
                .of(workload));
    }

    private static Row.Builder row(String id, String title) {
        return Row.in(FEATURES, id, title);
    }

    private static Workload through(String way) {
        return Workload.of(SmallAndLarge.class).with("way", way);
    }

    private static String constant(String policy) {
        return "`" + policy.toUpperCase(Locale.ROOT).replace('-', '_') + "`";
    }
}
