package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.PATIENCE;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;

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
}
