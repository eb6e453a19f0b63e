package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A wait that can never end fails at once, with the reason. One that can end is left to. */
class EndlessWaitTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void waitsNestToTheLimitAndFailBeyondIt(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));

        Throwable tooDeep = failureOf(pool.submit(() -> nest(pool, Integer.MAX_VALUE)));

        assertThat(tooDeep).isInstanceOf(IllegalStateException.class);
        assertThat(tooDeep).hasMessageThat().contains("256");
        assertThat(resultOf(pool.submit(() -> nest(pool, 256)))).isEqualTo(256);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "2,1", "2,2", "5,1", "5,2"})
    void tasksThatJoinEachOtherInARingFail(int tasks, int pools) {
        Bobbin bobbin = rig.bobbin(PoolSpec.fixed("cpu", tasks), PoolSpec.fixed("io", tasks));
        List<CompletableFuture<Object>> ring = new CopyOnWriteArrayList<>();
        Hold untilAllAreSent = rig.hold();
        for (int i = 0; i < tasks; i++) {
            int next = (i + 1) % tasks;
            ring.add(bobbin.pools()
                    .get(i % pools)
                    .submit(() -> untilAllAreSent.then(ring).get(next).join()));
        }

        untilAllAreSent.release();

        ring.forEach(task -> assertThat(failureOf(task)).isInstanceOf(IllegalStateException.class));
    }

    @Test
    void twoHoldersThatWaitForEachOthersKeysDoNotHang() {
        Route route = route(rig.pool(PoolSpec.fixed("p", 4)));
        CyclicBarrier bothHeld = new CyclicBarrier(2);
        Function<String, Callable<String>> waitingFor = key -> () -> {
            bothHeld.await();
            try {
                return route.submit(call(() -> "ended"), key).join();
            } catch (IllegalStateException e) {
                return "threw";
            }
        };

        List<CompletableFuture<String>> holders =
                List.of(route.submit(call(waitingFor.apply("b")), "a"), route.submit(call(waitingFor.apply("a")), "b"));

        assertThat(resultOf(Futures.all(holders))).contains("threw");
    }

    @Test
    void aHolderThatWaitsForATaskThatWaitsForItsKeyFails() {
        Bobbin bobbin = rig.bobbin(PoolSpec.fixed("p", 2));
        Route route = route(bobbin.pool("p"));
        Callable<Integer> needsTheKey = () -> route.submit(call(() -> 1), "key").join();

        Future<Integer> holder =
                route.submit(call(() -> bobbin.pool("io").submit(needsTheKey).join()), "key");

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
        assertThat(resultOf(Caller.start(needsTheKey))).isEqualTo(1);
    }

    /** A way to make a stage depend on the call that {@code behind} sends. */
    interface Dependence {
        CompletionStage<?> on(ThreadPool pool, Supplier<CompletableFuture<Integer>> behind);
    }

    static Stream<Named<Dependence>> dependences() {
        return Stream.of(
                named("itself", (pool, behind) -> behind.get()),
                named("thenApply", (pool, behind) -> behind.get().thenApply(n -> n)),
                named("thenApplyAsync", (pool, behind) -> behind.get().thenApplyAsync(n -> n, pool)),
                named("thenCombine", (pool, behind) -> pool.submit(() -> 1).thenCombine(behind.get(), Integer::sum)),
                named("Futures.all", (pool, behind) -> Futures.all(List.of(pool.submit(() -> 1), behind.get()))),
                // On one thread, these send the call only after the holder's body has returned.
                named("thenCompose", (pool, behind) -> pool.submit(() -> 1).thenCompose(n -> behind.get())),
                named("another call's stage", (pool, behind) -> route(pool).submit(stageCall(behind::get))));
    }

    @ParameterizedTest
    @MethodSource("dependences")
    void aCallWhoseStageDependsOnACallBehindItsOwnKeyFailsAndFreesTheKey(Dependence dependence) {
        ThreadPool pool = rig.single();
        Supplier<CompletableFuture<Integer>> behind = () -> route(pool).submit(call(() -> 1), "key");

        Future<?> holder =
                route(pool).submit(stageCall(() -> dependence.on(pool, behind).thenRun(NOTHING)), "key");

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
        assertThat(failureOf(holder)).hasMessageThat().contains("@OrderedBy");
        assertThat(resultOf(behind.get())).isEqualTo(1);
    }

    @Test
    void aCallThatReturnsTheVeryCallBehindItsKeyFailsAndThatCallRuns() {
        Route route = route(rig.single());
        CompletableFuture<CompletableFuture<Integer>> behind = new CompletableFuture<>();

        Future<Integer> holder = route.submit(
                stageCall(() -> {
                    behind.complete(route.submit(call(() -> 1), "key"));
                    return behind.join();
                }),
                "key");

        assertThat(failureOf(holder)).isInstanceOf(IllegalStateException.class);
        assertThat(resultOf(resultOf(behind))).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("dependences")
    void aStageMayDependOnACallWithAnotherKey(Dependence dependence) {
        ThreadPool pool = rig.single();
        Supplier<CompletableFuture<Integer>> beside = () -> route(pool).submit(call(() -> 1), "other");

        Future<String> holder =
                route(pool).submit(stageCall(() -> dependence.on(pool, beside).thenApply(any -> "ended")), "key");

        assertThat(resultOf(holder)).isEqualTo("ended");
    }

    @Test
    void aStageThatEitherOfTwoCallsEndsMayHaveOneBehindItsKey() {
        ThreadPool pool = rig.single();
        Callable<CompletionStage<String>> either = () -> route(pool)
                .submit(call(() -> "behind"), "key")
                .applyToEither(pool.submit(() -> "beside"), first -> first);

        assertThat(resultOf(route(pool).submit(stageCall(either), "key"))).isEqualTo("beside");
        assertThat(resultOf(route(pool)
                        .submit(call(() -> either.call().toCompletableFuture().join()), "key")))
                .isEqualTo("beside");
    }

    @Test
    void aCancelledCallWhoseStageDependsOnACallBehindItsKeyFreesTheKey() {
        Route route = route(rig.single());
        Hold body = rig.hold();
        CompletableFuture<CompletableFuture<Integer>> behind = new CompletableFuture<>();
        Future<Integer> holder = route.submit(stageCall(() -> body.then(behind).join()), "key");
        body.awaitEntered(1);
        behind.complete(route.submit(call(() -> 1), "key"));

        holder.cancel(false);
        body.release();

        assertThat(resultOf(resultOf(behind))).isEqualTo(1);
    }

    @Test
    void manyWaitersOfOneCallAreNoCycle() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4));
        for (int round = 0; round < 100; round++) {
            CompletableFuture<Integer> shared = pool.submit(() -> nest(pool, 2));
            List<CompletableFuture<Integer>> waiters = Stream.generate(
                            () -> pool.submit(() -> pool.submit(shared::join).join()))
                    .limit(4)
                    .toList();

            assertThat(resultOf(Futures.all(waiters))).containsExactly(2, 2, 2, 2);
        }
    }

    /** A call whose wait fails cancels what it sent, which would otherwise go on nesting from a fresh worker. */
    private static int nest(ThreadPool pool, int depth) {
        if (depth == 0) {
            return 0;
        }
        CompletableFuture<Integer> inner = pool.submit(() -> nest(pool, depth - 1));
        try {
            return 1 + inner.join();
        } finally {
            inner.cancel(false);
        }
    }
}
