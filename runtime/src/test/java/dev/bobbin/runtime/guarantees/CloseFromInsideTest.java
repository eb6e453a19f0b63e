package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.PATIENCE;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A close never waits for what its own thread has yet to do. One that did would outlast the tests' patience. */
class CloseFromInsideTest {
    enum Scope {
        BOBBIN,
        POOL
    }

    @RegisterExtension
    final Rig rig = new Rig();

    private final Bobbin bobbin = rig.build(rig.builder()
            .drainTimeout(PATIENCE.multipliedBy(2))
            .pool(PoolSpec.fixed("p", 2))
            .pool(PoolSpec.single("small").queueCapacity(1).policy(Policy.CALLER_RUNS)));
    private final ThreadPool pool = bobbin.pool("p");
    private final CompletableFuture<String> answer = new CompletableFuture<>();

    private Runnable closing(Scope scope) {
        return scope == Scope.BOBBIN ? bobbin::close : pool::close;
    }

    /** Makes calls of a batched method, with the numbers from 0 as elements, on the pool that it leaves paused. */
    private List<CompletableFuture<Integer>> batchedCalls(
            int count, UnaryOperator<RouteBuilder> options, Function<List<?>, Object> body) {
        Dispatcher dispatcher = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object a, Object b, Object c) {
                return body.apply((List<?>) a);
            }
        };
        var route = options.apply(new RouteBuilder(pool, "", "Users", "load"))
                .batched(new BatchOptions().maxSize(50).givesList())
                .to(dispatcher, 0);
        pool.pause();
        return IntStream.range(0, count)
                .mapToObj(i -> route.<Integer>submit(0, i))
                .toList();
    }

    /** Returns once the call has left its body, and waits for the stage. */
    private <T> CompletableFuture<T> returning(CompletableFuture<T> stage) {
        int before = stage.getNumberOfDependents();
        CompletableFuture<T> call = route(pool).submit(stageCall(() -> stage));
        until(() -> stage.getNumberOfDependents() > before);
        return call;
    }

    private void assertAllSucceed(List<? extends Future<?>> futures) {
        futures.forEach(future -> resultOf(future));
        assertThat(rig.failures()).isEmpty();
    }

    // Bodies.

    @ParameterizedTest
    @EnumSource
    void aBatchMayCloseAndItsCallsGetTheirResults(Scope scope) {
        var calls = batchedCalls(3, method -> method, ids -> {
            closing(scope).run();
            return ids;
        });
        pool.resume();

        assertAllSucceed(calls);
    }

    @ParameterizedTest
    @EnumSource
    void theCallsBehindABatchThatClosesAreReportedInsteadOfWaitedFor(Scope scope) {
        var calls = batchedCalls(51, method -> method.retry(new RetryOptions().attemptTimeout(ofDays(1))), ids -> {
            closing(scope).run();
            return ids;
        });
        pool.resume();

        assertThat(resultOf(calls.get(49))).isEqualTo(49);
        assertThat(calls.get(50).isCancelled()).isTrue();
        assertThat(rig.causes()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aTaskWhoseFutureABatchReturnedMayClose(Scope scope) {
        var calls = batchedCalls(
                3, RouteBuilder::returnsStage, ids -> bobbin.pool("io").submit(closing(scope), ids));
        pool.resume();

        assertAllSucceed(calls);
    }

    @Test
    void aBodyThatRunsOnItsCallerMayCloseWithCallsBehindItsKey() {
        Route small = route(bobbin.pool("small"));
        Hold hold = rig.occupy(bobbin.pool("small"));
        Future<?> filler = small.submit(voidCall(NOTHING));
        Runnable body = () -> {
            hold.release();
            resultOf(filler);
            small.execute(voidCall(NOTHING), "key");
            bobbin.close();
        };

        resultOf(Caller.start(() -> small.submit(voidCall(body), "key").join()));

        assertThat(rig.causes()).hasSize(1);
        assertThat(rig.causes().get(0)).isInstanceOf(CancellationException.class);
    }

    @Test
    void anAttemptThatFailsAfterItHasClosedIsTheLast() {
        IOException failure = new IOException();
        Route retried = route(pool).with(method -> method.retry(new RetryOptions().delay(ofMillis(1))));

        assertThat(failureOf(retried.submit(call(() -> {
                    bobbin.close();
                    throw failure;
                }))))
                .isSameInstanceAs(failure);
    }

    // Callbacks.

    @ParameterizedTest
    @EnumSource
    void aCallbackOfABatchedCallClosesOnceTheOthersHaveTheirResults(Scope scope) {
        var calls = batchedCalls(60, method -> method, ids -> ids);
        Future<Integer> followUp = calls.get(1).thenCompose(one -> pool.submit(() -> one));
        Future<Boolean> allDone = calls.get(0)
                .thenRun(closing(scope))
                .thenApply(closed -> calls.stream().allMatch(Future::isDone));
        pool.resume();

        assertThat(resultOf(allDone)).isTrue();
        assertAllSucceed(List.of(followUp, calls.get(59)));
    }

    @ParameterizedTest
    @EnumSource
    void everyCallbackOfABatchMayClose(Scope scope) {
        var closed = batchedCalls(50, method -> method, ids -> ids).stream()
                .map(call -> call.thenRun(closing(scope)))
                .toList();
        pool.resume();

        assertAllSucceed(closed);
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfARetriedCallWithAKeyMayClose(Scope scope) {
        AtomicInteger attempts = new AtomicInteger();
        Route retried = route(pool)
                .with(method ->
                        method.retry(new RetryOptions().delay(ofMillis(1)).attemptTimeout(ofDays(1))));
        pool.pause();
        Future<?> closed = retried.submit(call(() -> 1 / attempts.getAndIncrement()), "key")
                .thenRun(closing(scope));
        Future<?> behind = retried.submit(voidCall(NOTHING), "key");
        pool.resume();

        assertAllSucceed(List.of(closed, behind));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfACallThatTimesOutWhileItWaitsForItsStageMayClose(Scope scope) {
        pool.pause();
        CompletableFuture<String> timed = route(pool).withTimeout(ofMillis(200)).submit(stageCall(() -> answer), "key");
        Future<?> behind = route(pool).submit(voidCall(NOTHING), "key");
        Future<?> closed = timed.handle((value, timeout) -> value).thenRun(closing(scope));
        pool.resume();

        assertAllSucceed(List.of(closed, behind));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfACancelledCallMayCloseAndTheCallThatItReturnedIsStopped(Scope scope) {
        Hold hold = rig.hold();
        CompletableFuture<?> inner = pool.submit(hold);
        hold.awaitEntered(1);
        CompletableFuture<?> outer = returning(inner);
        Future<?> closed = outer.handle((value, cancelled) -> value).thenRun(closing(scope));

        Caller.run(() -> outer.cancel(true));

        assertAllSucceed(List.of(closed));
        assertThat(inner.isCancelled()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfACallThatWasCompletedFromOutsideMayClose(Scope scope) {
        CompletableFuture<String> call = returning(answer);
        Future<?> closed = call.thenRun(closing(scope));

        Caller.run(() -> call.complete("fallback"));

        assertAllSucceed(List.of(closed));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfAReturnedStageMayClose(Scope scope) {
        Future<?> call = returning(answer);
        Future<?> closed = answer.thenRun(closing(scope));

        Caller.run(() -> answer.complete("answered"));

        assertAllSucceed(List.of(closed, call));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfACallThatAnotherReturnedMayClose(Scope scope) {
        Hold hold = rig.hold();
        CompletableFuture<?> inner = pool.submit(hold);
        Future<?> outer = returning(inner);
        Future<?> closed = inner.thenRun(closing(scope));

        hold.release();

        assertAllSucceed(List.of(closed, outer));
    }

    @ParameterizedTest
    @EnumSource
    void aStageThatACallReturnedMayClose(Scope scope) {
        Future<?> outer = returning(returning(answer).thenRun(closing(scope)).thenApply(closed -> "closed"));

        Caller.run(() -> answer.complete("answered"));

        assertAllSucceed(List.of(outer));
    }

    @ParameterizedTest
    @EnumSource
    void aStageThatACallReturnedMayCloseOnAnotherExecutor(Scope scope) {
        Future<?> outer = returning(returning(answer).thenRunAsync(closing(scope), Caller::run));

        answer.complete("answered");

        assertAllSucceed(List.of(outer));
    }

    @ParameterizedTest
    @EnumSource
    void aStageThatAWorkerJoinsMayClose(Scope scope) {
        Hold hold = rig.hold();
        CompletableFuture<?> closed = pool.submit(hold).thenRun(closing(scope));
        Future<?> joiner = pool.submit(closed::join);
        until(() -> closed.getNumberOfDependents() > 0);

        hold.release();

        assertAllSucceed(List.of(joiner));
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackOfAllOfMayCloseWhileAWorkerJoinsAMember(Scope scope) {
        Hold hold = rig.hold();
        CompletableFuture<?> member = pool.submit(hold);
        Future<?> joiner = pool.submit(member::join);
        until(() -> member.getNumberOfDependents() > 0);
        Future<?> closed = CompletableFuture.allOf(member).thenRun(closing(scope));

        hold.release();

        assertAllSucceed(List.of(closed, joiner));
    }

    @Test
    void aCallThatIsHeldUpByACallbackThatClosesAnotherPoolIsWaitedFor() {
        ThreadPool other = bobbin.pool("small");
        Hold draining = rig.occupy(other);
        Future<?> call = returning(answer);
        Future<?> closed = answer.thenRun(other::close);
        Caller.run(() -> answer.complete("answered")).blocked();

        Caller<Object> closing = Caller.run(pool::close);

        assertThrows(TimeoutException.class, () -> closing.get(300, MILLISECONDS));
        draining.release();
        assertAllSucceed(List.of(closing, closed, call));
    }

    /** Waiting for quiet tells what is held up as closing does, and its answer shows what it has waited for. */
    @Test
    void aCallThatIsHeldUpByTheCallbacksOfAnotherThreadIsWaitedFor() {
        CompletableFuture<String> other = new CompletableFuture<>();
        Future<?> slow = returning(other);
        Hold hold = rig.hold();
        Future<?> callback = other.thenRun(hold);
        Caller.run(() -> other.complete("slow"));
        hold.awaitEntered(1);
        Future<Boolean> idle = answer.thenApply(any -> {
            try {
                return bobbin.awaitIdle(ofMillis(300));
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });

        answer.complete("answered");

        assertThat(resultOf(idle)).isFalse();
        hold.release();
        assertAllSucceed(List.of(callback, slow));
    }
}
