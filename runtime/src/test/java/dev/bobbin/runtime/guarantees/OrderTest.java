package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Call;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks start in their queue's order, and calls with equal keys run one at a time in call order. */
class OrderTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<Object> ran = Collections.synchronizedList(new ArrayList<>());

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void tasksFromOutsideStartInOrder(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        List<Consumer<Runnable>> ways =
                List.of(pool::execute, pool::submit, body -> route(pool).execute(voidCall(body)));

        for (int i = 0; i < 5_000; i++) {
            ways.get(i % 3).accept(noting(i));
        }
        rig.settle();

        assertThat(ran).hasSize(5_000);
        assertThat(ran).isInStrictOrder();
    }

    @Test
    void higherPrioritiesStartFirstAndEqualOnesInOrder() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(QueueOrder.PRIORITY));
        record Sent(int priority, int number) {}
        int[] priorities = {Integer.MIN_VALUE, -1, 0, 1, 7, Integer.MAX_VALUE};
        Random random = new Random(9);
        List<Sent> sent = new ArrayList<>();
        pool.pause();
        for (int i = 0; i < 4_000; i++) {
            Sent next = new Sent(priorities[random.nextInt(priorities.length)], i);
            sent.add(next);
            route(pool).withPriority(next.priority).execute(voidCall(noting(next)));
        }

        pool.resume();
        rig.settle();

        sent.sort(Comparator.comparingInt(Sent::priority).reversed().thenComparingInt(Sent::number));
        assertThat(ran).isEqualTo(sent);
    }

    @Test
    void aPriorityThatThePoolWouldIgnoreIsRejectedWhenTheFacadeIsMade() {
        Route route = route(rig.single());

        assertThat(assertThrows(IllegalArgumentException.class, () -> route.withPriority(1)))
                .hasMessageThat()
                .contains("PRIORITY");
    }

    @Test
    void aWorkStealingWorkerRunsItsOwnNewestTaskFirst() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(QueueOrder.WORK_STEALING));

        pool.execute(() -> IntStream.range(0, 3).forEach(i -> pool.execute(noting(i))));
        rig.settle();

        assertThat(ran).containsExactly(2, 1, 0).inOrder();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void callsWithEqualKeysRunOneAtATimeInCallOrder(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 4).queueOrder(order));
        // Plain, so that two calls at once, or a missing happens-before between them, show as a wrong count.
        int[] done = new int[5];

        for (int i = 0; i < 5_000; i++) {
            int key = i % done.length;
            int turn = i / done.length;
            route(pool)
                    .execute(voidCall(() -> assertThat(done[key]++).isEqualTo(turn)), key == 0 ? null : "user " + key);
        }
        rig.settle();

        assertThat(rig.failures()).isEmpty();
        assertThat(done).asList().containsExactly(1_000, 1_000, 1_000, 1_000, 1_000);
    }

    @Test
    void aPriorityDoesNotOvertakeWithinAKey() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(QueueOrder.PRIORITY));
        pool.pause();
        route(pool).execute(voidCall(noting("first")), "key");
        route(pool).withPriority(9).execute(voidCall(noting("second")), "key");

        pool.resume();
        rig.settle();

        assertThat(ran).containsExactly("first", "second").inOrder();
    }

    @Test
    void callsBehindABusyKeyCountAgainstCapacityButHoldUpNoOtherKey() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueCapacity(2));
        Route route = route(pool);
        holdKey(route, "busy");
        route.execute(voidCall(noting(1)), "busy");
        route.execute(voidCall(noting(2)), "busy");

        assertThat(resultOf(route.submit(call(() -> "beside"), "other"))).isEqualTo("beside");
        route.execute(voidCall(noting(3)), "busy");

        assertThat(failureOf(route.submit(call(() -> 1), "other"))).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.stats().queued()).isEqualTo(3);
        assertThat(ran).isEmpty();
    }

    @Test
    void aKeyIsHeldUntilTheReturnedStageIsComplete() {
        ThreadPool pool = rig.single();
        CompletableFuture<String> stage = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> stage), "key");
        CompletableFuture<Boolean> next = route(pool).submit(call(stage::isDone), "key");
        resultOf(pool.submit(NOTHING));
        resultOf(pool.submit(NOTHING));

        stage.complete("done");

        assertThat(resultOf(next)).isTrue();
    }

    @Test
    void aCancelledBodyKeepsItsKeyUntilItReturns() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        Hold hold = rig.deafHold();
        CompletableFuture<?> cancelled = route(pool).submit(voidCall(hold), "key");
        hold.awaitEntered(1);
        CompletableFuture<?> next = route(pool).submit(voidCall(noting("next")), "key");

        cancelled.cancel(true);
        resultOf(pool.submit(noting("beside")));
        assertThat(ran).containsExactly("beside");
        hold.release();

        assertThat(resultOf(next)).isNull();
    }

    @Test
    void failedAndCancelledCallsPassTheKeyOn() throws Exception {
        ThreadPool pool = rig.single();
        pool.pause();
        List<CompletableFuture<?>> calls = new ArrayList<>();
        route(pool).execute(voidCall(throwing(new IllegalStateException())), "other");
        route(pool).execute(voidCall(noting("after the failure")), "other");
        for (int i = 0; i < 6; i++) {
            calls.add(route(pool).submit(voidCall(noting(i)), "key"));
        }

        IntStream.of(0, 1, 3, 5).forEach(i -> calls.get(i).cancel(false));
        pool.resume();
        rig.settle();

        assertThat(ran).containsExactly("after the failure", 2, 4);
        assertThat(ran).containsAtLeast(2, 4).inOrder();
    }

    @Test
    void anIdleKeyIsForgottenEvenIfItsFutureIsKept() {
        ThreadPool pool = rig.single();
        List<Object> keys = new ArrayList<>(List.of(new Object()));
        Reference<Object> key = new WeakReference<>(keys.get(0));
        CompletableFuture<?> kept = route(pool).submit(voidCall(NOTHING), keys.remove(0));
        resultOf(kept);

        untilCollected(key);

        assertThat(kept.isDone()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"CALLER_RUNS", "NEW_THREAD"})
    void onAFullPoolACallWhoseKeyIsBusyBlocksInsteadOfOvertaking(Policy policy) {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(policy));
        Route route = route(pool);
        Hold first = holdKey(route, "key");

        assertThat(resultOf(route.submit(call(Thread::currentThread), "free"))).isNotIn(first.threads());
        Caller<Thread> second = Caller.start(
                        () -> route.submit(call(Thread::currentThread), "key").join())
                .blocked();
        first.release();

        assertThat(resultOf(second)).isIn(first.threads());
    }

    @ParameterizedTest
    @EnumSource(names = {"CALLER_RUNS", "NEW_THREAD", "BLOCK"})
    void fromThePoolsOwnWorkerSuchACallIsRejected(Policy policy) {
        Route route = route(rig.pool(PoolSpec.cached("p", 1).policy(policy)));

        Throwable rejection = resultOf(route.submit(call(() -> failureOf(route.submit(call(() -> 1), "key"))), "key"));

        assertThat(rejection).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aCallThatRunsOnItsCallerHoldsItsKey() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS));
        Hold worker = rig.occupy(pool);
        Hold onCaller = rig.hold();
        Caller<?> caller =
                Caller.run(() -> route(pool).execute(voidCall(() -> ran.add(onCaller.then("first"))), "key"));
        onCaller.awaitEntered(1);
        worker.release();
        until(() -> pool.stats().succeeded() == 1);

        route(pool).execute(voidCall(noting("second")), "key");
        assertThat(pool.stats().queued()).isEqualTo(1);
        onCaller.release();
        resultOf(caller);
        rig.settle();

        assertThat(ran).containsExactly("first", "second").inOrder();
    }

    @Test
    void joiningACallWhoseKeyThisThreadHoldsThrows() {
        Route route = route(rig.pool(PoolSpec.fixed("p", 2)));
        List<Function<CompletableFuture<Integer>, Object>> waits = List.of(
                CompletableFuture::join,
                Await::resultOf,
                inner -> inner.thenApply(n -> n).join(),
                inner -> Futures.all(List.of(inner)).join());

        for (Function<CompletableFuture<Integer>, Object> wait : waits) {
            CompletableFuture<CompletableFuture<Integer>> inner = new CompletableFuture<>();
            Call<Object> outer = call(() -> {
                inner.complete(route.submit(call(() -> 1), "key"));
                return wait.apply(inner.join());
            });
            Throwable thrown = failureOf(route.submit(outer, "key"));

            assertThat(thrown).isInstanceOf(IllegalStateException.class);
            assertThat(thrown).hasMessageThat().contains("@OrderedBy");
            assertThat(resultOf(inner.join())).isEqualTo(1);
        }
    }

    @Test
    void aCallbackMayJoinACallWithTheKeyThatItsOwnCallHad() {
        ThreadPool pool = rig.single();
        pool.pause();
        CompletableFuture<Integer> chained = route(pool)
                .submit(call(() -> 1), "key")
                .thenApply(n -> route(pool).submit(call(() -> n + 1), "key").join());

        pool.resume();
        untilDone(chained);

        assertThat(chained.join()).isEqualTo(2);
    }

    private Hold holdKey(Route route, String key) {
        Hold hold = rig.hold();
        route.execute(voidCall(hold), key);
        hold.awaitEntered(1);
        return hold;
    }

    private Runnable noting(Object what) {
        return () -> ran.add(what);
    }
}
