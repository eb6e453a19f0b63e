package dev.bobbin.scoreboard.board;

import static dev.bobbin.scoreboard.board.Section.APPLICATIONS;
import static dev.bobbin.scoreboard.board.Section.SERVICES;

import dev.bobbin.scoreboard.application.Chains;
import dev.bobbin.scoreboard.application.ManyCallers;
import dev.bobbin.scoreboard.application.OrderedCalls;
import dev.bobbin.scoreboard.application.ReturnedStages;
import dev.bobbin.scoreboard.service.Fluxes;
import dev.bobbin.scoreboard.service.Paging;
import dev.bobbin.scoreboard.service.Quotes;
import dev.bobbin.scoreboard.service.Reports;
import dev.bobbin.scoreboard.service.Requests;
import dev.bobbin.scoreboard.workload.Timers;
import java.util.List;
import java.util.stream.Stream;

/** The rows of calls as applications write them, one pattern at a time and then as small services. */
final class Applications {
    private Applications() {}

    static List<Row> rows() {
        return Stream.of(chains(), callers(), options(), services())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> chains() {
        return List.of(
                pattern("pipeline", "Call, `thenApplyAsync`, `thenComposeAsync` with a second call")
                        .of(Workload.of(Chains.class, "pipeline")),
                pattern("stages", "A call with four plain stages")
                        .outsiders(Board.EVERYONE)
                        .of(Workload.of(Chains.class, "stages")),
                pattern("all-of", "`allOf` over 32 calls")
                        .outsiders(Board.EVERYONE)
                        .of(Workload.of(Chains.class, "allOf")),
                pattern("returned-complete", "A returned stage that is already complete")
                        .of(Workload.of(ReturnedStages.class, "complete")),
                pattern("returned-later", "A returned stage that is completed later")
                        .of(Workload.of(ReturnedStages.class, "later")));
    }

    private static List<Row> callers() {
        Workload callers = Workload.of(ManyCallers.class);
        return List.of(
                pattern("callers-8", "Eight threads, each calling and joining")
                        .peers("jdk:linked", "forkjoin", "virtual")
                        .outsiders(Board.EVERYONE)
                        .of(callers),
                pattern("callers-virtual", "200 virtual threads, each calling and joining")
                        .since(Row.VIRTUAL_THREADS)
                        .peers("jdk:linked", "forkjoin", "virtual")
                        .outsiders(Board.EVERYONE)
                        .of(callers.with("callers", 200).with("callersOn", "virtual")));
    }

    private static List<Row> options() {
        return List.of(
                Board.timers(APPLICATIONS, "timers-lasting", "Timers cancelled after 100,000 later ones were armed")
                        .target(2)
                        .of(Workload.of(Timers.class, "lasting")),
                Board.timers(APPLICATIONS, "timers-bytes", "Bytes that a pending timer holds")
                        .figure(Figure.HELD_BYTES)
                        .of(Workload.of(Timers.class, "held")
                                .with("filled", false)
                                .once()),
                pattern("ordered", "`@OrderedBy`, 100 keys, large batches").of(Workload.of(OrderedCalls.class)),
                large("metrics-mdc", "Metrics and MDC, against Spring with both")
                        .peers("spring:metrics-mdc")
                        .target(2)
                        .of(Features.CALLS),
                large("virtual", "`virtual` pool, large batches")
                        .since(Row.VIRTUAL_THREADS)
                        .threads(Row.UNSIZED)
                        .peers("virtual")
                        .target(Target.LEVEL)
                        .of(Features.CALLS),
                large("cached", "`cached` pool with `CALLER_RUNS`, large batches")
                        .peers("jdk:cached")
                        .target(Target.LEVEL)
                        .of(Features.CALLS));
    }

    private static List<Row> services() {
        return List.of(
                service("requests", "A request handler with two pools, timeouts and context")
                        .subject("bobbin:context")
                        .of(Workload.of(Requests.class)),
                service("reactor", "Reactor's `flatMap` and `publishOn` on the pool")
                        .peers("forkjoin", "reactor:parallel")
                        .outsiders("jdk:linked", "jdk:array", "virtual", "jboss", "reactor:elastic")
                        .of(Workload.of(Fluxes.class)),
                service("reports", "A worker that fans out on another pool and joins")
                        .peers("jdk:linked", "forkjoin", "virtual")
                        .of(Workload.of(Reports.class)),
                service("fallbacks", "`thenCombine` and `exceptionally`, one in 20 failing")
                        .of(Workload.of(Quotes.class)),
                service("paging", "A paging loop that returns its own next call")
                        .of(Workload.of(Paging.class)));
    }

    private static Row.Builder pattern(String id, String title) {
        return againstPools(Row.in(APPLICATIONS, id, title));
    }

    private static Row.Builder service(String id, String title) {
        return againstPools(Row.in(SERVICES, id, title));
    }

    private static Row.Builder againstPools(Row.Builder row) {
        return row.peers("jdk:linked", "forkjoin").outsiders(Board.POOLS).target(2);
    }

    private static Row.Builder large(String variant, String title) {
        return Row.in(APPLICATIONS, variant, title).subject("bobbin:" + variant).figure(Figure.SECOND_READING);
    }
}
