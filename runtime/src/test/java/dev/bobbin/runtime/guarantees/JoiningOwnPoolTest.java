package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.futureCall;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker that waits for its own pool gets its result, however it waits and whatever lies between. */
class JoiningOwnPoolTest {
    @RegisterExtension
    final Rig rig = new Rig();

    /** A way for a worker to get 2 out of its own pool. */
    interface Waiting {
        int on(ThreadPool pool) throws Exception;
    }

    static Stream<Arguments> waysToWait() {
        List<Named<Waiting>> ways = List.of(
                named("join", pool -> pool.submit(() -> 2).join()),
                named("get", pool -> pool.submit(() -> 2).get()),
                named("timed get", pool -> pool.submit(() -> 2).get(1, HOURS)),
                named(
                        "timed get of a stage",
                        pool -> one(pool).thenApplyAsync(n -> n + 1, pool).get(1, HOURS)),
                named(
                        "timed invokeAll",
                        pool -> pool.<Integer>invokeAll(List.of(() -> 1, () -> 2), 1, HOURS)
                                .get(1)
                                .get()),
                named(
                        "timed invokeAny",
                        pool -> pool.<Integer>invokeAny(List.of(() -> Integer.parseInt("x"), () -> 2), 1, HOURS)),
                named(
                        "the other side of applyToEither",
                        pool -> one(pool)
                                .thenCompose(n -> new CompletableFuture<Integer>())
                                .applyToEither(one(pool), n -> n + 1)
                                .join()),
                named("facade call", pool -> route(pool).submit(call(() -> 2)).join()),
                named("thenApply", pool -> one(pool).thenApply(n -> n + 1).join()),
                named(
                        "thenApplyAsync elsewhere",
                        pool -> one(pool).thenApplyAsync(n -> n + 1).join()),
                named("handle", pool -> one(pool).handle((n, e) -> n + 1).get()),
                named("orTimeout", pool -> one(pool).orTimeout(1, HOURS).join() + 1),
                named(
                        "thenCombine",
                        pool -> one(pool).thenCombine(one(pool), Integer::sum).join()),
                named(
                        "applyToEither",
                        pool -> one(pool).applyToEither(one(pool), n -> n + 1).join()),
                named(
                        "thenCompose",
                        pool -> one(pool)
                                .thenCompose(n -> pool.submit(() -> n + 1))
                                .join()),
                named(
                        "thenComposeAsync elsewhere",
                        pool -> one(pool)
                                .thenComposeAsync(n -> pool.submit(() -> n + 1))
                                .join()),
                named(
                        "exceptionallyCompose",
                        pool -> pool.submit(throwing(new IllegalStateException()), 0)
                                        .exceptionallyCompose(e -> one(pool))
                                        .join()
                                + 1),
                named(
                        "thenApplyAsync here",
                        pool -> one(pool).thenApplyAsync(n -> n + 1, pool).join()),
                named(
                        "handleAsync here",
                        pool -> one(pool).handleAsync((n, e) -> n + 1, pool).join()),
                named(
                        "thenCombineAsync here",
                        pool -> one(pool)
                                .thenCombineAsync(one(pool), Integer::sum, pool)
                                .join()),
                named(
                        "thenComposeAsync here",
                        pool -> one(pool)
                                .thenComposeAsync(n -> pool.submit(() -> n + 1), pool)
                                .join()),
                named(
                        "returned stage",
                        pool -> route(pool).submit(stageCall(() -> one(pool))).join() + 1),
                named(
                        "returned future",
                        pool -> route(pool).submit(futureCall(() -> one(pool))).join() + 1),
                named(
                        "Futures.all",
                        pool -> Futures.all(List.of(one(pool), one(pool).thenApply(n -> n)))
                                .join()
                                .size()),
                named(
                        "many steps here",
                        pool -> one(pool)
                                .whenCompleteAsync((n, e) -> {}, pool)
                                .thenAcceptAsync(n -> {}, pool)
                                .thenRunAsync(throwing(new IllegalStateException()), pool)
                                .thenApply(none -> 0)
                                .exceptionallyComposeAsync(e -> one(pool), pool)
                                .applyToEitherAsync(new CompletableFuture<>(), n -> n + 1, pool)
                                .join()),
                named(
                        "invokeAll",
                        pool -> pool.invokeAll(List.of(() -> 1, () -> 2)).size()),
                named("invokeAny", pool -> pool.<Integer>invokeAny(List.of(() -> Integer.parseInt("x"), () -> 2))),
                named(
                        "schedule",
                        pool -> pool.schedule(() -> 2, 1, MILLISECONDS).get()),
                named("behind a key", pool -> {
                    route(pool).execute(voidCall(NOTHING), "key");
                    return route(pool).submit(call(() -> 2), "key").join();
                }));
        return ways.stream().flatMap(way -> Stream.of(QueueOrder.values()).map(order -> Arguments.of(way, order)));
    }

    @ParameterizedTest
    @MethodSource("waysToWait")
    void theOnlyWorkerGetsItsResult(Waiting waiting, QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));

        assertThat(resultOf(pool.submit(() -> waiting.on(pool)))).isEqualTo(2);

        assertThat(pool.stats().largestThreads()).isEqualTo(1);
    }

    @Test
    void aQueueFirstPoolThatWillNotGrowCountsAsHavingNoFreeWorker() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(1, 4).growth(Growth.QUEUE_FIRST));

        assertThat(resultOf(pool.submit(() -> one(pool).join()))).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("waysToWait")
    void aWaitThatComesBackThroughAnotherPoolEnds(Waiting waiting, QueueOrder order) {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p").queueOrder(order), PoolSpec.single("other"));
        ThreadPool pool = bobbin.pool("p");

        Future<Integer> result = pool.submit(
                () -> bobbin.pool("other").submit(() -> waiting.on(pool)).join());

        assertThat(resultOf(result)).isEqualTo(2);
    }

    @Test
    void waitsMayGoRoundThreeFullPoolsSeveralTimes() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("cpu"), PoolSpec.single("io"), PoolSpec.single("p"));

        assertThat(resultOf(Caller.start(() -> goRound(bobbin.pools(), 30)))).isEqualTo(30);
    }

    @Test
    void twoFullPoolsThatWaitForEachOtherBothGoOn() {
        Bobbin bobbin = rig.bobbin(PoolSpec.fixed("cpu", 2), PoolSpec.fixed("io", 2));
        CyclicBarrier allBusy = new CyclicBarrier(4);
        List<CompletableFuture<Integer>> calls = new ArrayList<>();

        for (int i = 0; i < 4; i++) {
            ThreadPool other = bobbin.pools().get((i + 1) % 2);
            calls.add(bobbin.pools().get(i % 2).submit(() -> {
                allBusy.await();
                return one(other).join();
            }));
        }

        assertThat(resultOf(Futures.all(calls))).containsExactly(1, 1, 1, 1);
    }

    @Test
    void aJoinerGetsItsResultWhileThePoolShrinksToItsThreadAlone() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        Hold other = rig.hold();
        pool.execute(other);
        other.awaitEntered(1);
        Hold joiner = rig.hold();
        Future<Integer> result = pool.submit(() -> one(joiner.then(pool)).join());
        joiner.awaitEntered(1);

        pool.reconfigure(pool.spec().threads(1, 1));
        joiner.release();
        other.release();

        assertThat(resultOf(result)).isEqualTo(1);
    }

    @Test
    void aPausedPoolStartsNothingForAJoiner() {
        ThreadPool pool = rig.single();
        AtomicReference<Thread> joiner = new AtomicReference<>();
        CompletableFuture<Boolean> sawPause = pool.submit(() -> {
            pool.pause();
            CompletableFuture<Boolean> inner = pool.submit(pool::isPaused);
            joiner.set(Thread.currentThread());
            return inner.join();
        });
        until(() -> joiner.get() != null && Caller.isParked(joiner.get()));

        pool.resume();

        assertThat(resultOf(sawPause)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWorkerMayWaitForATaskOnAnotherExecutorThatWaitsForThePool(boolean toAnotherPool) {
        ThreadPool other = rig.pool(PoolSpec.single("other"));
        Executor elsewhere = toAnotherPool ? other : Caller::run;
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(0).rejectionHandler(r -> r.runOn(elsewhere)));
        Callable<Integer> sentAway = () -> {
            pool.reconfigure(pool.spec().queueCapacity(1));
            return one(pool).join() + one(other).join();
        };
        assertThat(resultOf(pool.submit(() -> pool.submit(sentAway).join()))).isEqualTo(2);
    }

    @Test
    void aWorkerMayWaitForAKeyWhoseHolderRunsOnItsCallerAndWaitsForThePool() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(0).policy(Policy.CALLER_RUNS));
        Hold untilKeyIsHeld = rig.hold();
        CompletableFuture<Integer> worker = pool.submit(() ->
                route(untilKeyIsHeld.then(pool)).submit(call(() -> 2), "key").join());
        Callable<Integer> holder = () -> {
            pool.reconfigure(pool.spec().queueCapacity(2));
            untilKeyIsHeld.release();
            return one(pool).join();
        };
        assertThat(resultOf(Caller.start(
                        () -> route(pool).submit(call(holder), "key").join())))
                .isEqualTo(1);
        assertThat(resultOf(worker)).isEqualTo(2);
    }

    private static CompletableFuture<Integer> one(ThreadPool pool) {
        return pool.submit(() -> 1);
    }

    private static int goRound(List<ThreadPool> pools, int hops) {
        return hops == 0
                ? 0
                : 1
                        + pools.get(hops % pools.size())
                                .submit(() -> goRound(pools, hops - 1))
                                .join();
    }
}
