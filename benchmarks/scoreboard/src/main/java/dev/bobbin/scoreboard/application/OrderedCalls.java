package dev.bobbin.scoreboard.application;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Sizes;
import dev.bobbin.scoreboard.harness.Stage;
import dev.bobbin.scoreboard.harness.Tasks;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Batches of 500 to 2,000 calls over 100 keys. A call returns its place in its key's order, which is checked. */
@State(Scope.Benchmark)
public class OrderedCalls {
    private static final int KEYS = 100;

    private final Sizes sizes = new Sizes();
    private final int[] joined = new int[KEYS];
    private Caller post;

    @Setup
    public void start(Stage stage) {
        Ledger ledger = new Ledger();
        post = stage.competitor
                .bobbin()
                .<Caller>map(bobbin -> OrderedCalls_LedgerAsync.create(ledger, bobbin)::post)
                .orElseGet(() -> new KeyedChains(ledger, stage.competitor.executor()));
    }

    @Benchmark
    public void run(Tasks done) {
        CompletableFuture<?>[] calls = new CompletableFuture<?>[sizes.between(500, 2_000)];
        for (int i = 0; i < calls.length; i++) {
            calls[i] = post.call(i % KEYS);
        }
        for (int i = 0; i < calls.length; i++) {
            Check.equal(joined[i % KEYS]++ & 127, (Integer) calls[i].join(), "Place in the order");
        }
        done.tasks += calls.length;
    }

    static class Ledger {
        /** A cache line for each account. */
        private static final int STRIDE = 16;

        private final int[] entries = new int[KEYS * STRIDE];

        @Async
        int post(@OrderedBy Integer account) {
            return entries[account * STRIDE]++ & 127;
        }
    }

    /** Per-key order on a plain executor: each call is chained on its key's last, and an idle key is forgotten. */
    private static final class KeyedChains implements Caller {
        private final ConcurrentMap<Integer, CompletableFuture<Integer>> lastCalls = new ConcurrentHashMap<>();
        private final Ledger ledger;
        private final Executor pool;

        KeyedChains(Ledger ledger, Executor pool) {
            this.ledger = ledger;
            this.pool = pool;
        }

        @Override
        public CompletableFuture<Integer> call(int account) {
            CompletableFuture<Integer> call = lastCalls.compute(
                    account,
                    (key, last) -> last == null
                            ? supplyAsync(() -> ledger.post(key), pool)
                            : last.handleAsync((result, failure) -> ledger.post(key), pool));
            return call.whenComplete((result, failure) -> lastCalls.remove(account, call));
        }
    }
}
