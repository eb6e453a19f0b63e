package dev.bobbin.stress.property;

import static dev.bobbin.stress.property.Features.Kind.LIMIT;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** Proves, once a {@link ResilienceTrial}'s traffic has ended, that every permit is back, by taking them all. */
final class LeakCheck {
    private static final String METHOD = "hold";

    private static final int THREADS = 2;
    private static final int QUEUE = 6;

    private final ResilienceTrial trial;
    private final ThreadPool pool;
    private final AtomicInteger started = new AtomicInteger();
    private final Route hold;

    LeakCheck(ResilienceTrial trial) {
        this.trial = trial;
        this.pool = trial.pool;
        Dispatcher returnsItsArgument = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object stage, Object b, Object c) {
                started.incrementAndGet();
                return stage;
            }
        };
        hold = trial.features.sharing(pool, METHOD).returnsStage().to(returnsItsArgument, 0);
    }

    void run() {
        pool.reconfigure(pool.spec()
                .growth(Growth.EAGER)
                .threads(THREADS, THREADS)
                .queueCapacity(QUEUE)
                .policy(Policy.ABORT));
        if (trial.features.has(LIMIT)) {
            String prefix = "bobbin.method.Service." + METHOD + ".limit.";
            String concurrent = Integer.toString(trial.features.concurrent());
            trial.bobbin.reconfigure(Map.of(prefix + "concurrent", concurrent, prefix + "queued", "unbounded"));
        }
        for (int key = 0; key < (trial.features.perKey() ? Request.KEYS : 1); key++) {
            closeTheBreaker(key);
            fillTheLimit(key);
        }
        fillThePool();
        trial.methods.forEach(this::callOnceMore);
    }

    /** A breaker that had lost track of its testing attempt would never let another through. */
    private void closeTheBreaker(int key) {
        trial.await("an attempt passes the breaker", () -> {
            CompletableFuture<Boolean> passed =
                    send(key, CompletableFuture.completedFuture(null)).handle((result, failure) -> failure == null);
            trial.await("a call passes the limit", passed::isDone);
            return passed.join();
        });
    }

    private void fillTheLimit(int key) {
        int permits = trial.features.concurrent();
        trial.await("all the limit's permits are given at once", () -> {
            CompletableFuture<Object> release = new CompletableFuture<>();
            List<CompletableFuture<?>> calls = new ArrayList<>();
            started.set(0);
            for (int i = 0; i < permits; i++) {
                calls.add(send(key, release.copy()).exceptionally(failure -> null));
            }
            // A success can fill a window of failures and so open the breaker, which fails a call without a permit.
            trial.await(
                    "each call gets a permit",
                    () -> started.get()
                                    + calls.stream()
                                            .filter(CompletableFuture::isDone)
                                            .count()
                            == permits);
            release.complete(null);
            trial.await("the calls end", () -> calls.stream().allMatch(CompletableFuture::isDone));
            if (started.get() < permits) {
                closeTheBreaker(key);
                return false;
            }
            return true;
        });
    }

    private void fillThePool() {
        trial.await("the pool is idle", () -> pool.stats().active() == 0);
        pool.pause();
        List<CompletableFuture<?>> accepted = new ArrayList<>();
        try {
            while (accepted.size() <= THREADS + QUEUE) {
                accepted.add(pool.submit(() -> {}));
            }
        } catch (RejectedExecutionException full) {
            // As it should be, once the count is right.
        }
        if (accepted.size() != THREADS + QUEUE) {
            trial.service.faults.add("The empty pool accepted " + accepted.size() + " tasks");
        }
        pool.resume();
        trial.await("the tasks end", () -> accepted.stream().allMatch(CompletableFuture::isDone));
    }

    /** A key that was never released, or a batcher that thinks a batch is running, would keep these waiting. */
    private void callOnceMore(Features.Method method) {
        trial.bobbin.reconfigure(Map.of("bobbin.method.Service." + method.name() + ".timeout", "off"));
        SplittableRandom random = new SplittableRandom(method.number());
        for (int i = 0; i < Request.KEYS; i++) {
            Request request = new Request(method, method.number() * Request.KEYS + i, i, random);
            trial.send(request);
            if (request.future != null) {
                request.future.exceptionally(failure -> null);
            }
            trial.await(
                    request + " ends",
                    () -> pool.stats().ended() == pool.stats().submitted());
        }
    }

    private CompletableFuture<Object> send(int key, CompletableFuture<Object> stage) {
        return hold.submitKeyed(null, key, 0, 0, stage, null, null);
    }
}
