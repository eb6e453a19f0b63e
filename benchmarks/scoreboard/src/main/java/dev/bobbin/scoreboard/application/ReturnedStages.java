package dev.bobbin.scoreboard.application;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.bobbin.Async;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Calls whose bodies return a stage, 256 at a time. */
@State(Scope.Benchmark)
public class ReturnedStages {
    private final Wave wave = new Wave(256, Work::answer);
    private Caller plain;
    private Caller cached;
    private Function<Reply, CompletableFuture<Integer>> remote;

    @Setup
    public void start(Stage stage) {
        Client client = new Client();
        plain = stage.competitor.caller();
        Optional<Bobbin> bobbin = stage.competitor.bobbin();
        if (bobbin.isPresent()) {
            ReturnedStages_ClientAsync facade = ReturnedStages_ClientAsync.create(client, bobbin.get());
            cached = facade::cached;
            remote = facade::remote;
        } else {
            Executor pool = stage.competitor.executor();
            cached = n -> Caller.composeOn(pool, start -> client.cached(n));
            remote = reply -> Caller.composeOn(pool, start -> client.remote(reply));
        }
    }

    @Benchmark
    public void complete(Tasks done) {
        wave.run(cached, done);
    }

    /** This thread plays the client's event loop, since a thread for that would only compete for the cores. */
    @Benchmark
    public void later(Tasks done) {
        List<Reply> replies = new ArrayList<>(256);
        CompletableFuture<?>[] calls = wave.start(n -> {
            Reply reply = new Reply(n, new CompletableFuture<>());
            replies.add(reply);
            return remote.apply(reply);
        });
        // Once a later call is back, the bodies have returned their stages, but for one a worker at most.
        Check.equal(Work.answer(0), plain.call(0).join(), "Result");
        for (Reply reply : replies) {
            reply.stage().complete(Work.answer(reply.n()));
        }
        wave.check(calls, done);
    }

    record Reply(int n, CompletableFuture<Integer> stage) {}

    static class Client {
        @Async
        CompletableFuture<Integer> cached(int n) {
            return completedFuture(Work.answer(n));
        }

        @Async
        CompletableFuture<Integer> remote(Reply reply) {
            return reply.stage();
        }
    }
}
