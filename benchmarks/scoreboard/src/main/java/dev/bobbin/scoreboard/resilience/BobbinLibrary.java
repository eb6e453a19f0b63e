package dev.bobbin.scoreboard.resilience;

import dev.bobbin.Async;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.Retry;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Work;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Bobbin's annotations. */
final class BobbinLibrary implements Library {
    private final Bobbin bobbin;

    BobbinLibrary(Bobbin bobbin) {
        this.bobbin = bobbin;
    }

    @Override
    public Caller guarded(IntUnaryOperator body) {
        return facade(body)::guarded;
    }

    @Override
    public Caller retriedAtOnce(IntUnaryOperator body) {
        return facade(body)::retriedAtOnce;
    }

    @Override
    public Caller retriedLater(IntUnaryOperator body) {
        return facade(body)::retriedLater;
    }

    @Override
    public Function<String, CompletableFuture<Integer>> limitedByKey() {
        return facade(Work::answer)::limited;
    }

    @Override
    public void stop() {
        bobbin.close();
    }

    private BobbinLibrary_ServiceAsync facade(IntUnaryOperator body) {
        return BobbinLibrary_ServiceAsync.create(new Service(body), bobbin);
    }

    static class Service {
        private final IntUnaryOperator body;

        Service(IntUnaryOperator body) {
            this.body = body;
        }

        @Async(timeout = "30s")
        @Retry(attempts = ATTEMPTS)
        @CircuitBreaker(window = WINDOW)
        @Limit(concurrent = CONCURRENT)
        int guarded(int n) {
            return body.applyAsInt(n);
        }

        @Async
        @Retry(attempts = ATTEMPTS, delay = "0")
        int retriedAtOnce(int n) {
            return body.applyAsInt(n);
        }

        @Async
        @Retry(attempts = ATTEMPTS, delay = "30s")
        int retriedLater(int n) {
            return body.applyAsInt(n);
        }

        @Async
        @Limit(concurrent = CONCURRENT_PER_KEY)
        int limited(@LimitedBy String key) {
            return key.length();
        }
    }
}
