package dev.bobbin.scoreboard.service;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.bobbin.Async;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Eight reports at a time. The worker that writes one has 16 parts computed on the {@code cpu} pool, and joins them. */
@State(Scope.Benchmark)
public class Reports {
    private static final int PARTS = 16;

    private final Wave wave =
            new Wave(8, n -> IntStream.range(n, n + PARTS).map(Work::answer).sum());
    private Caller report;

    @Setup
    public void start(Stage stage) throws Exception {
        Optional<Bobbin> bobbin = stage.competitor.bobbin();
        if (bobbin.isPresent()) {
            Author author = new Author(Reports_CalculatorAsync.create(new Calculator(), bobbin.get())::part);
            report = Reports_AuthorAsync.create(author, bobbin.get())::write;
        } else {
            Executor io = stage.competitor.executor();
            Executor cpu = stage.startCpuPool();
            Calculator calculator = new Calculator();
            Author author = new Author(n -> supplyAsync(() -> calculator.part(n), cpu));
            report = n -> supplyAsync(() -> author.write(n), io);
        }
    }

    @Benchmark
    public void run(Tasks done) {
        wave.run(report, done);
    }

    static class Calculator {
        @Async(pool = "cpu")
        int part(int n) {
            return Work.answer(n);
        }
    }

    static class Author {
        private final Caller part;

        Author(Caller part) {
            this.part = part;
        }

        @Async
        int write(int n) {
            List<CompletableFuture<Integer>> parts =
                    IntStream.range(n, n + PARTS).mapToObj(part::call).toList();
            return parts.stream().mapToInt(CompletableFuture::join).sum();
        }
    }
}
