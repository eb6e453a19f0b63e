package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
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
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker that waits for its own pool runs what it waits for, when nobody else can. */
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
    void aCallIsLeftToAWorkerThatIsOnItsWay() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).threadFactory(worker -> {
            boolean first = threads.isEmpty();
            Thread thread = new Thread(() -> {
                until(() -> first || LockSupport.getBlocker(threads.get(0)) instanceof Future);
                worker.run();
            });
            threads.add(thread);
            return thread;
        }));

        assertThat(resultOf(pool.submit(() -> runsOnThisThread(pool)))).isFalse();
    }

    @Test
    void aQueueFirstPoolThatWillNotGrowCountsAsHavingNoOtherWorker() {
        ThreadPool pool = rig.pool(PoolSpec.io("p").threads(1, 4).growth(Growth.QUEUE_FIRST));

        assertThat(resultOf(pool.submit(() -> runsOnThisThread(pool)))).isTrue();
    }

    @Test
    void aWorkerOfAnotherPoolAndATimedGetRunNothing() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p"));
        ThreadPool pool = bobbin.pool("p");

        assertThat(resultOf(bobbin.pool("io").submit(() -> runsOnThisThread(pool))))
                .isFalse();
        assertThat(failureOf(pool.submit(() -> one(pool).get(5, MILLISECONDS)))).isInstanceOf(TimeoutException.class);
    }

    @Test
    void aJoinedCallOvertakesTheQueueAndSharesTheJoinersLocks() throws Exception {
        ThreadPool pool = rig.single();
        List<String> ran = new CopyOnWriteArrayList<>();
        Object lock = new Object();

        pool.execute(() -> {
            pool.execute(() -> ran.add("earlier"));
            synchronized (lock) {
                pool.submit(() -> ran.add("joined, holding the lock: " + Thread.holdsLock(lock)))
                        .join();
            }
        });
        rig.settle();

        assertThat(ran)
                .containsExactly("joined, holding the lock: true", "earlier")
                .inOrder();
    }

    @Test
    void aJoinerStartsNothingWhileThePoolIsPaused() {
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

    @Test
    void contextIsSwappedForTheJoinedCall() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), PoolSpec.single("p"));

        CompletableFuture<List<String>> seen = LocalContext.within(
                "outer",
                () -> pool.submit(() -> {
                    CompletableFuture<String> inner =
                            LocalContext.within("inner", () -> pool.submit(LocalContext::get));
                    return List.of(inner.join(), LocalContext.get());
                }));

        assertThat(resultOf(seen)).containsExactly("inner", "outer").inOrder();
    }

    @Test
    void theJoinersInterruptWaitsUntilTheJoinedCallHasReturned() throws Exception {
        ThreadPool pool = rig.single();
        Hold inner = rig.hold();
        CompletableFuture<List<Boolean>> interrupted = new CompletableFuture<>();
        CompletableFuture<?> outer = pool.submit(() -> {
            boolean innerWas = pool.submit(() -> {
                        inner.run();
                        return Thread.interrupted();
                    })
                    .join();
            interrupted.complete(List.of(innerWas, Thread.interrupted()));
        });
        inner.awaitEntered(1);

        outer.cancel(true);
        inner.release();

        assertThat(resultOf(interrupted)).containsExactly(false, true).inOrder();
    }

    @Test
    void theJoinedCallsInterruptDoesNotReachTheJoiner() {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        Call<Object> inner = voidCall(hold);
        CompletableFuture<Boolean> outer = pool.submit(() -> {
            assertThrows(CancellationException.class, route(pool).submit(inner)::join);
            return Thread.interrupted();
        });
        hold.awaitEntered(1);

        inner.cancel(true);

        assertThat(resultOf(outer)).isFalse();
        assertThat(hold.interrupts()).isEqualTo(1);
    }

    @Test
    void aFlagThatTheJoinerAlreadyHadIsKeptFromTheJoinedCall() {
        ThreadPool pool = rig.single();

        CompletableFuture<List<Boolean>> interrupted = pool.submit(() -> {
            Thread.currentThread().interrupt();
            return List.of(pool.submit(Thread::interrupted).join(), Thread.interrupted());
        });

        assertThat(resultOf(interrupted)).containsExactly(false, true).inOrder();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void recursiveWorkFinishesOnFewThreads(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 3).queueOrder(order));

        assertThat(resultOf(pool.submit(() -> fibonacci(pool, 17)))).isEqualTo(1_597);
    }

    @Test
    void nestingStopsAtABoundedDepthInsteadOfOverflowingTheStack() throws Exception {
        ThreadPool pool = rig.single();
        assertThat(resultOf(pool.submit(() -> nest(pool, 250)))).isEqualTo(250);
        Thread worker = resultOf(pool.submit(Thread::currentThread));

        CompletableFuture<Integer> endless = pool.submit(() -> nest(pool, Integer.MAX_VALUE));
        until(() -> pool.stats().active() > 250 && worker.getState() == Thread.State.WAITING);

        assertThat(pool.stats().active()).isEqualTo(257);
        pool.shutdownNow();
        assertThat(failureOf(endless)).isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTaskSentToAnotherExecutorRunsWhatItWaitsForWhileTheWorkerWaitsForIt(boolean toAnotherPool) {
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
    void anInterruptForAnotherPoolsTaskSparesTheCallThatRunsInsideIt() {
        ThreadPool other = rig.pool(PoolSpec.single("other"));
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(0).rejectionHandler(r -> r.runOn(other)));
        Hold inner = rig.hold();
        CompletableFuture<Future<?>> middle = new CompletableFuture<>();
        CompletableFuture<Boolean> middleWasInterrupted = new CompletableFuture<>();
        rig.occupy(pool);
        pool.execute(() -> {
            pool.reconfigure(pool.spec().queueCapacity(1));
            CompletableFuture<?> call = other.submit(() -> {
                pool.submit(inner).join();
                middleWasInterrupted.complete(Thread.interrupted());
            });
            middle.complete(call);
            call.exceptionally(cancelled -> null).join();
        });
        inner.awaitEntered(1);

        resultOf(middle).cancel(true);
        inner.release();

        assertThat(resultOf(middleWasInterrupted)).isTrue();
        assertThat(inner.interrupts()).isEqualTo(0);
    }

    @Test
    void theDrainDeadlineCancelsACallThatRunsOnAnotherExecutorsThread() {
        PoolSpec spec = PoolSpec.single("p").queueCapacity(0).rejectionHandler(r -> r.runOn(Caller::run));
        ThreadPool pool = rig.pool(rig.builder().drainTimeout(Duration.ZERO), spec);
        Hold inner = rig.hold();
        CompletableFuture<Future<?>> joined = new CompletableFuture<>();
        rig.occupy(pool);
        pool.execute(() -> {
            pool.reconfigure(spec.queueCapacity(1));
            CompletableFuture<?> call = pool.submit(inner);
            joined.complete(call);
            call.exceptionally(cancelled -> null).join();
        });
        inner.awaitEntered(1);

        pool.close();

        assertThat(resultOf(joined).isCancelled()).isTrue();
    }

    @Test
    void aCallerThatHoldsAKeyRunsWhatItWaitsForWhileTheWorkerWaitsForTheKey() {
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

    private static boolean runsOnThisThread(ThreadPool pool) {
        return pool.submit(Thread::currentThread).join().equals(Thread.currentThread());
    }

    private static int fibonacci(ThreadPool pool, int n) {
        if (n < 2) {
            return n;
        }
        CompletableFuture<Integer> first = pool.submit(() -> fibonacci(pool, n - 1));
        CompletableFuture<Integer> second = pool.submit(() -> fibonacci(pool, n - 2));
        return first.join() + second.join();
    }

    private static int nest(ThreadPool pool, int depth) {
        return depth == 0 ? 0 : 1 + pool.submit(() -> nest(pool, depth - 1)).join();
    }
}
