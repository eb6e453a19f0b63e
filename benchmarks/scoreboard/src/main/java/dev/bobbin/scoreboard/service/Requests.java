package dev.bobbin.scoreboard.service;

import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.Async;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.RequestId;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * A request handler, 64 requests at a time. It starts on the {@code cpu} pool, makes two lookups on the {@code io}
 * pool, and renders on the {@code cpu} pool again. The request and each lookup have a timeout, and the lookups' results
 * depend on the request's id, which is in a thread-local.
 */
@State(Scope.Benchmark)
public class Requests {
    private final Wave wave = new Wave(64, n -> render(user(n, Work.word(n)), basket(n, Work.word(n))));
    private Caller handler;

    @Setup
    public void start(Stage stage) throws Exception {
        Optional<Bobbin> bobbin = stage.competitor.bobbin();
        handler = bobbin.isPresent()
                ? Requests_HandlerAsync.create(new Handler(bobbin.get()), bobbin.get())::handle
                : byHand(
                        RequestId.carriedOver(stage.competitor.executor()),
                        RequestId.carriedOver(stage.startCpuPool()));
    }

    @Benchmark
    public void run(Tasks done) {
        wave.run(
                n -> {
                    RequestId.set(Work.word(n));
                    return handler.call(n);
                },
                done);
    }

    private static Caller byHand(Executor io, Executor cpu) {
        Store store = new Store();
        return n -> Caller.composeOn(
                        cpu,
                        start -> supplyAsync(() -> store.user(n), io)
                                .orTimeout(10, SECONDS)
                                .thenCombineAsync(
                                        supplyAsync(() -> store.basket(n), io).orTimeout(10, SECONDS),
                                        Requests::render,
                                        cpu))
                .orTimeout(30, SECONDS);
    }

    private static int user(int n, String request) {
        return Work.answer(n) + request.length();
    }

    private static int basket(int n, String request) {
        return Work.answer(n + 1) + request.length();
    }

    private static int render(int user, int basket) {
        return 3 * user + basket;
    }

    static class Store {
        @Async(timeout = "10s")
        int user(int n) {
            return Requests.user(n, RequestId.get());
        }

        @Async(timeout = "10s")
        int basket(int n) {
            return Requests.basket(n, RequestId.get());
        }
    }

    static class Handler {
        private final Requests_StoreAsync store;
        private final Executor cpu;

        Handler(Bobbin bobbin) {
            store = Requests_StoreAsync.create(new Store(), bobbin);
            cpu = bobbin.pool("cpu");
        }

        @Async(pool = "cpu", timeout = "30s")
        CompletableFuture<Integer> handle(int n) {
            return store.user(n).thenCombineAsync(store.basket(n), Requests::render, cpu);
        }
    }
}
