package dev.bobbin.scoreboard.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.Async;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** 16 listings at a time, of 50 pages each. The call for a page returns the call for the next. */
@State(Scope.Benchmark)
public class Paging {
    private static final int PAGES = 50;

    private final Wave wave =
            new Wave(16, n -> IntStream.range(n, n + PAGES).map(Work::answer).sum());
    private Function<Cursor, CompletableFuture<Integer>> fetch;

    @Setup
    public void start(Stage stage) {
        Pager pager = new Pager(cursor -> fetch.apply(cursor));
        Executor pool = stage.competitor.executor();
        Optional<Bobbin> bobbin = stage.competitor.bobbin();
        fetch = bobbin.isPresent()
                ? Paging_PagerAsync.create(pager, bobbin.get())::fetch
                : cursor -> Caller.composeOn(pool, start -> pager.fetch(cursor));
    }

    @Benchmark
    public void run(Tasks done) {
        wave.run(n -> fetch.apply(new Cursor(n, PAGES, 0)), done);
    }

    record Cursor(int page, int pagesLeft, int sum) {}

    static class Pager {
        private final Function<Cursor, CompletableFuture<Integer>> next;

        Pager(Function<Cursor, CompletableFuture<Integer>> next) {
            this.next = next;
        }

        @Async
        CompletableFuture<Integer> fetch(Cursor cursor) {
            int sum = cursor.sum() + Work.answer(cursor.page());
            return cursor.pagesLeft() == 1
                    ? completedFuture(sum)
                    : next.apply(new Cursor(cursor.page() + 1, cursor.pagesLeft() - 1, sum));
        }
    }
}
