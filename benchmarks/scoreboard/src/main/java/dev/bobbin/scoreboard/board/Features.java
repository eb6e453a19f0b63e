package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.FEATURES;

import dev.bobbin.scoreboard.workload.Flood;
import dev.bobbin.scoreboard.workload.FullPool;
import dev.bobbin.scoreboard.workload.SelfSizing;
import dev.bobbin.scoreboard.workload.SmallAndLarge;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Each feature against the nearest thing that the JDK has. */
final class Features {
    private static final Workload CALLS = through("call");
    private static final String JDK = "jdk:linked";

    private final List<Row> rows = new ArrayList<>();

    private Features() {}

    static List<Row> rows() {
        Features features = new Features();
        features.waysIn();
        features.queuesAndKinds();
        features.policies();
        features.options();
        features.selfSizing();
        return features.rows;
    }

    private void waysIn() {
        both("way-facade", "Facade", CALLS, row -> row.peers(JDK));
        both(
                "way-proxy",
                "Proxy",
                CALLS,
                row -> row.subject("bobbin:proxy").peers(JDK).references("spring"));
        both("way-submit", "`submit`", through("submit"), row -> row.peers(JDK));
        both("way-invoke-all", "`invokeAll`", through("invoke-all"), row -> row.peers(JDK));
        both("way-schedule-now", "`schedule` without delay", through("schedule"), row -> row.peers("jdk:scheduled"));
        both("way-schedule-later", "`schedule` in 1 ms", through("schedule-later"), row -> row.peers("jdk:scheduled"));
        Workload flood = Workload.of(Flood.class);
        rows.add(row("way-execute", "`execute`, flood").peers(JDK).of(flood));
        rows.add(row("way-void", "Facade's `void` method, flood")
                .subject("bobbin:void")
                .peers(JDK)
                .of(flood));
    }

    private void queuesAndKinds() {
        variant("queue", "unbounded", "Unbounded queue", JDK);
        variant("queue", "priority", "Priority queue, two priorities", "jdk:priority");
        variant("queue", "stealing", "Work-stealing queue", "forkjoin");
        variant("kind", "cached", "`cached` pool, direct hand-off, `CALLER_RUNS`", "jdk:cached");
        selfSized("single", "`single` pool", "jdk:single");
        selfSized("cpu", "`cpu` pool", "jdk:N+1");
        selfSized("io", "`io` pool", "jdk:2N+1");
        selfSized("queue-first", "`io` pool, `QUEUE_FIRST`", "jdk:2N+1");
        selfSized("mixed", "`mixed` pool", "jdk:N+1");
        selfSized("virtual", "`virtual` pool", "virtual");
    }

    private void policies() {
        // ABORT is the default, which the facade's own rows cover.
        for (String policy : List.of("caller-runs", "block", "discard", "discard-oldest", "new-thread")) {
            variant("policy", policy, constant(policy) + " with room", JDK);
        }
        for (String policy : List.of("abort", "caller-runs", "discard", "discard-oldest")) {
            full(policy, Workload.of(FullPool.class, "execute").warmUp(0.5));
        }
        full("new-thread", Workload.of(FullPool.class, "submitAndWait").warmUp(0.5));
        full("block", Workload.of(Flood.class).with("producers", 8).with("windowed", false));
    }

    private void options() {
        both(
                "option-timeout",
                "Timeout",
                CALLS,
                row -> row.subject("bobbin:timeout").peers("jdk:timeout").target(2));
        variant("option", "keys", "`@OrderedBy`, 100 keys", "jdk:keys");
        variant("option", "context", "Context propagator", "jdk:context");
        variant("option", "listener", "Listener before and after each task", "jdk:listener");
        variant("option", "tracing", "Caller tracing", "jdk:tracing");
        variant("option", "metrics", "Metrics", "jdk:metrics");
        both(
                "option-mdc",
                "Metrics and MDC against Spring with neither",
                CALLS,
                row -> row.subject("bobbin:metrics-mdc").peers("spring").target(Target.AHEAD));
        both(
                "option-mdc-totals",
                "Metrics (`Timing.TOTALS`) and MDC against Spring with neither",
                CALLS,
                row -> row.subject("bobbin:totals-mdc").peers("spring").target(Target.AHEAD));
        variant("option", "jmx", "JMX", JDK);
        variant("option", "jfr", "Flight Recorder, recording every task", JDK);
    }

    private void selfSizing() {
        for (int ratio : List.of(0, 1, 10, 30)) {
            rows.add(row("self-sizing-" + ratio, "`mixed` in its fifth second, waiting to computing " + ratio + ":1")
                    .figure(Figure.FIRST_READING)
                    .threads(Row.UNSIZED)
                    .subject("bobbin:mixed")
                    .peers("jdk:N+1", "jdk:2N+1", "jdk:N(1+r)", "jdk:2N(1+r)")
                    .target(0.9)
                    .of(Workload.of(SelfSizing.class).with("ratio", ratio).once()));
        }
    }

    private void variant(String group, String variant, String title, String peer) {
        both(
                group + "-" + variant,
                title,
                CALLS,
                row -> row.subject("bobbin:" + variant).peers(peer));
    }

    private void selfSized(String kind, String title, String peer) {
        both(
                "kind-" + kind,
                title,
                CALLS,
                row -> row.threads(Row.UNSIZED).subject("bobbin:" + kind).peers(peer));
    }

    private void full(String policy, Workload workload) {
        rows.add(row("full-" + policy, constant(policy) + " on a full pool")
                .subject("bobbin:" + policy)
                .peers("jdk:" + policy)
                .of(workload));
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
