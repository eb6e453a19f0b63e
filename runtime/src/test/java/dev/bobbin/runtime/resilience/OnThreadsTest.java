package dev.bobbin.runtime.resilience;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.bobbin.Policy;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.BreakerOptions;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What takes real threads to show: interrupts, waits, full pools and races. The test kit's tests have the rest. */
class OnThreadsTest {
    private static final Dispatcher BODY = new Dispatcher() {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws Exception {
            return ((Callable<?>) a).call();
        }
    };

    @RegisterExtension
    final Rig rig = new Rig();

    private final AtomicInteger attempts = new AtomicInteger();

    private static RouteBuilder method(ThreadPool pool) {
        return new RouteBuilder(pool, "", "Hooks", "deliver");
    }

    private static RetryOptions atOnce(int attempts) {
        return new RetryOptions().attempts(attempts).delay(Duration.ZERO);
    }

    private static CompletableFuture<Object> call(Route route, Callable<?> body) {
        return route.submit(0, body);
    }

    private static Route batched(ThreadPool pool, BatchOptions options, UnaryOperator<List<?>> body) {
        Dispatcher dispatcher = new Dispatcher() {
            @Override
            protected Object run(int id, long m, long n, Object a, Object b, Object c) {
                return body.apply((List<?>) a);
            }
        };
        return new RouteBuilder(pool, "", "Users", "load")
                .batched(options.givesList())
                .to(dispatcher, 0);
    }

    private ThreadPool pool(int threads) {
        return rig.pool(PoolSpec.fixed("p", threads));
    }

    @Test
    void anAttemptThatIgnoresItsInterruptIsNotOverlappedAndLeavesNoInterruptBehind() {
        Route route = method(pool(2))
                .retry(atOnce(1_000).attemptTimeout(ofMillis(100)))
                .to(BODY, 0);
        Hold deaf = rig.deafHold();
        var call = call(route, () -> attempts.incrementAndGet() == 1 ? deaf.then("late") : Thread.interrupted());
        deaf.awaitInterrupted(1);
        assertThat(attempts.get()).isEqualTo(1);
        deaf.release();

        assertThat(resultOf(call)).isEqualTo(false);
    }

    @Test
    void theCallerDoesNotWaitForADeafLastAttemptButTheLimitDoes() {
        Route route = method(pool(2))
                .retry(atOnce(1).attemptTimeout(ofMillis(200)))
                .limit(new LimitOptions().concurrent(1).queued(0))
                .to(BODY, 0);
        Hold deaf = rig.deafHold();

        assertThat(failureOf(call(route, () -> deaf.then("late")))).isInstanceOf(TimeoutException.class);
        deaf.awaitInterrupted(1);
        assertThat(failureOf(call(route, () -> "next"))).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void cancellingInterruptsATimedAttemptAndReportsNothing() throws InterruptedException {
        Route route =
                method(pool(1)).retry(atOnce(3).attemptTimeout(ofMinutes(5))).to(BODY, 0);
        Hold hold = rig.hold();
        var call = call(route, () -> {
            throw hold.then(new IOException());
        });
        hold.awaitEntered(1);
        call.cancel(true);
        rig.settle();

        assertThat(hold.interrupts()).isEqualTo(1);
        assertThat(hold.threads()).hasSize(1);
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aTimedAttemptThatReturnsAStageAfterShutdownNowIsCancelledAndNotFailed() {
        ThreadPool pool = pool(1);
        Route route = method(pool)
                .retry(atOnce(3).attemptTimeout(ofMinutes(5)))
                .returnsStage()
                .to(BODY, 0);
        Hold deaf = rig.deafHold();
        var call = call(route, () -> deaf.then(new CompletableFuture<>()));
        deaf.awaitEntered(1);

        pool.shutdownNow();
        deaf.release();

        resultOf(call.exceptionally(failure -> null));
        assertThat(call.isCancelled()).isTrue();
    }

    @Test
    void everyAttemptHasItsCallersContextAndABatchHasNone() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), PoolSpec.single("p"));
        Route retried =
                method(pool).retry(new RetryOptions().delay(ofMillis(1))).to(BODY, 0);
        Route batch = batched(pool, new BatchOptions(), ids -> List.of("in " + LocalContext.get()));
        Callable<String> body = () -> {
            if (attempts.incrementAndGet() < 3) {
                throw new IOException();
            }
            return LocalContext.get();
        };

        assertThat(resultOf(LocalContext.within("alice", () -> call(retried, body))))
                .isEqualTo("alice");
        assertThat(resultOf(LocalContext.within("alice", () -> batch.<Object>submit(0, 1))))
                .isEqualTo("in null");
    }

    @Test
    void theOnlyWorkerCanWaitThroughALimitARetryAndABatch() {
        ThreadPool pool = rig.single();
        Route limited = method(pool)
                .retry(new RetryOptions().delay(ofMillis(1)))
                .limit(new LimitOptions().concurrent(1).rate("200/s"))
                .to(BODY, 0);
        Route batch = batched(pool, new BatchOptions().maxSize(2).maxDelay(ofMillis(2)), ids -> ids);
        Callable<Object> flaky = () -> {
            if (attempts.incrementAndGet() == 3) {
                throw new IOException();
            }
            return "limited";
        };

        var outer = pool.submit(() -> {
            var calls = List.of(call(limited, flaky), call(limited, flaky), call(limited, flaky));
            Object last = calls.get(2).join();
            var elements =
                    IntStream.range(0, 5).mapToObj(i -> batch.submit(0, i)).toList();
            return List.of(last, elements.get(4).join());
        });

        assertThat(resultOf(outer)).containsExactly("limited", 4);
    }

    @Test
    void aCallbackMayWaitForALaterCallOfItsBatchOrForAnotherBatch() {
        ThreadPool pool = rig.single();
        Route batch = batched(pool, new BatchOptions(), ids -> ids);
        pool.pause();
        CompletableFuture<Integer> first = batch.submit(0, 1);
        CompletableFuture<Integer> second = batch.submit(0, 2);
        var sum = first.thenApply(
                one -> one + second.join() + batch.<Integer>submit(0, 4).join());
        pool.resume();

        assertThat(resultOf(sum)).isEqualTo(7);
    }

    @Test
    void facadesOfOneObjectFillTheSameBatches() {
        ThreadPool pool = rig.single();
        Object service = new Object();
        UnaryOperator<List<?>> size = ids -> Collections.nCopies(ids.size(), ids.size());
        pool.pause();
        var calls = IntStream.range(0, 3)
                .mapToObj(
                        i -> batched(pool, new BatchOptions().on(service), size).submit(0, i))
                .toList();
        pool.resume();

        assertThat(resultOf(calls.get(0))).isEqualTo(3);
    }

    @Test
    void aCallInARunningBatchIsNotDiscarded() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(2).policy(Policy.DISCARD_OLDEST));
        Hold hold = rig.hold();
        Route batch = batched(pool, new BatchOptions(), hold::then);
        var running = batch.submit(0, 1);
        hold.awaitEntered(1);
        var calls = List.of(batch.submit(0, 2), batch.submit(0, 3));
        hold.release();

        assertThat(resultOf(running)).isEqualTo(1);
        assertThat(calls.get(0).isCancelled()).isTrue();
        assertThat(resultOf(calls.get(1))).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"CALLER_RUNS", "NEW_THREAD", "BLOCK"})
    void aFullPoolBreaksNoLimitWhateverItsPolicy(Policy policy) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3).queueCapacity(2).policy(policy));
        Route route = method(pool)
                .retry(atOnce(2))
                .limit(new LimitOptions().concurrent(2))
                .to(BODY, 0);
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        List<CompletableFuture<Object>> calls = new ArrayList<>();
        for (int i = 0; i < 2_000; i++) {
            AtomicBoolean failed = new AtomicBoolean();
            calls.add(call(route, () -> {
                most.accumulateAndGet(inside.incrementAndGet(), Math::max);
                LockSupport.parkNanos(10_000);
                inside.decrementAndGet();
                if (!failed.getAndSet(true)) {
                    throw new IOException();
                }
                return "ok";
            }));
        }

        calls.forEach(call -> assertThat(resultOf(call)).isEqualTo("ok"));
        assertThat(most.get()).isAtMost(2);
    }

    @Test
    void racingCancellationsLeaveNoSlotTakenAndDisturbNoOtherCall() throws InterruptedException {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3).queueCapacity(Integer.MAX_VALUE));
        Route limited = method(pool)
                .retry(atOnce(2).attemptTimeout(ofMinutes(5)))
                .limit(new LimitOptions().concurrent(1).rate("1000000/s"))
                .circuitBreaker(new BreakerOptions())
                .limitedByKey()
                .to(BODY, 0);
        Route batch = batched(pool, new BatchOptions().maxSize(4), ids -> ids);
        for (int i = 0; i < 20_000; i++) {
            Integer value = i;
            Callable<Object> body = () -> value;
            Supplier<CompletableFuture<Object>> send = value % 2 == 0
                    ? () -> limited.submitKeyed(null, value % 3, 0, 0, body, null, null)
                    : () -> batch.submit(0, value);
            send.get().cancel(i % 4 < 2);
            if (i % 7 == 0) {
                assertThat(resultOf(send.get())).isEqualTo(value);
            }
        }
        rig.settle();

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void shutdownNowEndsWhatWaitsForARetryARateAKeyOrABatch() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p").queueCapacity(Integer.MAX_VALUE));
        ThreadPool pool = bobbin.pool("p");
        Route route = method(pool)
                .retry(new RetryOptions().delay(ofMinutes(5)))
                .limit(new LimitOptions().rate("1/h"))
                .orderedByKey()
                .to(BODY, 0);
        Route batch = batched(pool, new BatchOptions().maxDelay(ofMinutes(5)), ids -> ids);
        Callable<Object> failing = () -> {
            throw new IOException();
        };
        List<CompletableFuture<Object>> calls = new ArrayList<>(List.of(batch.submit(0, 1)));
        pool.pause();
        for (int i = 0; i < 20_000; i++) {
            calls.add(route.submitKeyed(i % 2, null, 0, 0, failing, null, null));
        }
        pool.resume();
        until(() -> bobbin.methodStats().get(0).waitingForRetry() == 1);
        pool.shutdownNow();

        until(() -> calls.stream().allMatch(CompletableFuture::isCancelled));
    }

    @Test
    void waitingForTimeIsNoStall() {
        Queue<String> stalled = new ConcurrentLinkedQueue<>();
        PoolListener listener = new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {
                stalled.add(alarm.pool());
            }
        };
        Bobbin.Builder builder = rig.builder().listener(listener);
        List.of("retry", "rate", "batch")
                .forEach(name -> builder.pool(PoolSpec.single(name).stallAlarm(ofMillis(1))));
        Bobbin bobbin = rig.build(builder.pool(PoolSpec.single("stuck").stallAlarm(ofMillis(500))));
        Route retried = method(bobbin.pool("retry"))
                .retry(new RetryOptions().delay(ofMinutes(5)))
                .to(BODY, 0);
        Route paced = method(bobbin.pool("rate"))
                .limit(new LimitOptions().rate("1/h"))
                .to(BODY, 0);
        Route batch = batched(bobbin.pool("batch"), new BatchOptions().maxDelay(ofMinutes(5)), ids -> ids);
        Route stuck = method(bobbin.pool("stuck"))
                .limit(new LimitOptions().concurrent(1))
                .returnsStage()
                .to(BODY, 0);
        resultOf(call(paced, () -> "first"));
        var calls = List.of(
                call(retried, () -> {
                    throw new IOException();
                }),
                call(paced, () -> "second"),
                batch.submit(0, 1),
                call(stuck, CompletableFuture::new),
                call(stuck, CompletableFuture::new));

        until(() -> stalled.contains("stuck"));
        assertThat(stalled).containsExactly("stuck");
        calls.forEach(call -> call.cancel(true));
    }
}
