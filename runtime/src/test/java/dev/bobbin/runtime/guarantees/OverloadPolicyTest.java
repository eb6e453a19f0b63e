package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.Executors.callable;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.PoolStats;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each policy does when the pool is full. */
class OverloadPolicyTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<String> ran = new CopyOnWriteArrayList<>();

    @Test
    void abortRejectsWithThePoolsNameAndFigures() {
        ThreadPool pool = rig.pool(PoolSpec.fixed("db-read", 2).queueCapacity(1));
        rig.occupy(pool);
        pool.execute(NOTHING);

        String message = assertThrows(
                        RejectedExecutionException.class, () -> route(pool).execute(voidCall(NOTHING)))
                .getMessage();

        for (String part : List.of("\"db-read\"", METHOD, "full", "active=2", "queued=1", "queueCapacity=1")) {
            assertThat(message).contains(part);
        }
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        assertThrows(RejectedExecutionException.class, () -> pool.submit(NOTHING));
        assertThat(pool.stats().rejected()).isEqualTo(3);
    }

    @Test
    void aThrownRejectionIsNotReportedAsWell() {
        ThreadPool pool = handOff(Policy.ABORT);
        Hold hold = rig.occupy(pool);

        assertThrows(RejectedExecutionException.class, () -> pool.submit(NOTHING));
        assertThrows(RejectedExecutionException.class, () -> route(pool).execute(voidCall(NOTHING)));
        hold.release();
        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aCallsOwnPolicyWinsOverThePools() {
        ThreadPool pool = handOff(Policy.CALLER_RUNS);
        rig.occupy(pool);

        assertThat(failureOf(route(pool, Policy.ABORT).submit(call(() -> 1))))
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void callerRunsRunsOnTheCallingThreadAndRoutesFailuresAsUsual() {
        ThreadPool pool = handOff(Policy.CALLER_RUNS);
        rig.occupy(pool);
        RuntimeException failure = new IllegalStateException();

        assertThat(pool.submit(Thread::currentThread).getNow(null)).isSameInstanceAs(Thread.currentThread());
        assertThat(failureOf(pool.submit(throwing(failure)))).isSameInstanceAs(failure);
        pool.execute(throwing(failure));

        assertThat(rig.causes()).containsExactly(failure);
        PoolStats stats = pool.stats();
        assertThat(List.of(stats.ranOnCaller(), stats.succeeded(), stats.failed(), stats.rejected()))
                .containsExactly(3L, 1L, 2L, 0L)
                .inOrder();
    }

    @Test
    void aCallerThatRunsATaskIsNeverInterrupted() {
        ThreadPool pool = handOff(Policy.CALLER_RUNS);
        rig.occupy(pool);
        // On a slow machine a short timeout passes before the body starts, so it is doubled until the body does.
        for (int round = 0; ; round++) {
            Hold hold = rig.hold();
            Route route = route(pool).withTimeout(Duration.ofMillis(20L << round));
            Caller<Boolean> caller = Caller.start(() -> {
                route.submit(voidCall(hold));
                return Thread.interrupted();
            });
            int expired = round + 1;
            until(() -> pool.stats().timedOut() == expired
                    && (caller.isDone() || !hold.threads().isEmpty()));
            if (!hold.threads().isEmpty()) {
                pool.shutdownNow();
                hold.release();

                assertThat(resultOf(caller)).isFalse();
                assertThat(hold.interrupts()).isEqualTo(0);
                return;
            }
        }
    }

    @Test
    void blockWaitsForRoomAndAdmitsEveryWaiter() throws Exception {
        ThreadPool pool = handOff(Policy.BLOCK);
        Hold hold = rig.occupy(pool);
        List<Caller<CompletableFuture<Thread>>> callers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            callers.add(Caller.start(() -> pool.submit(Thread::currentThread)).blocked());
        }

        hold.release();

        for (Caller<CompletableFuture<Thread>> caller : callers) {
            assertThat(resultOf(resultOf(caller)).getName()).startsWith("bobbin-p-");
        }
        rig.settle();
        assertThat(pool.stats().succeeded()).isEqualTo(5);
    }

    @Test
    void blockLosesNoWakeUpUnderLoad() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueCapacity(1).policy(Policy.BLOCK));

        Caller.together(4, () -> {
            for (int i = 0; i < 1_500; i++) {
                pool.execute(NOTHING);
            }
        });

        rig.settle();
        assertThat(pool.stats().succeeded()).isEqualTo(6_000);
    }

    @Test
    void blockTakesThePermitOfACancelledTask() {
        ThreadPool pool = handOff(Policy.BLOCK);
        pool.pause();
        CompletableFuture<?> waiting = pool.submit(NOTHING);
        Caller<?> caller = Caller.run(() -> pool.execute(NOTHING)).blocked();

        waiting.cancel(false);

        resultOf(caller);
        assertThat(pool.stats().queued()).isEqualTo(1);
    }

    @Test
    void blockIsRejectedAfterTheBlockTimeout() {
        Duration timeout = Duration.ofMillis(20);
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).blockTimeout(timeout));
        rig.occupy(pool);
        long start = System.nanoTime();

        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));

        assertThat(System.nanoTime() - start).isAtLeast(timeout.toNanos());
    }

    @Test
    void blockIsRejectedAfterTheCallsOwnTimeout() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).blockTimeout(Duration.ofDays(1)));
        rig.occupy(pool);

        CompletableFuture<?> future =
                route(pool).withTimeout(Duration.ofMillis(5)).submit(voidCall(NOTHING));

        assertThat(failureOf(future)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void anInterruptEndsABlockAndStaysSet() {
        ThreadPool pool = handOff(Policy.BLOCK);
        rig.occupy(pool);
        Caller<Boolean> caller = Caller.start(() -> {
            assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
            return Thread.interrupted();
        });

        caller.blocked().thread().interrupt();

        assertThat(resultOf(caller)).isTrue();
    }

    @Test
    void shutdownEndsABlock() {
        ThreadPool pool = handOff(Policy.BLOCK);
        rig.occupy(pool);
        Caller<?> caller = Caller.run(() -> pool.execute(NOTHING)).blocked();

        pool.shutdown();

        assertThat(failureOf(caller)).hasMessageThat().contains("shut down");
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void blockFromThePoolsOwnWorkerWaitsWhileAnotherThreadRunsTheCall(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).queueOrder(order));
        Hold inner = rig.hold();
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        pool.execute(() -> {
            worker.complete(Thread.currentThread());
            pool.execute(() -> ran.add(inner.then("call ended")));
            ran.add("caller went on");
        });
        inner.awaitEntered(1);
        until(() -> Caller.isParked(resultOf(worker)));

        inner.release();
        rig.settle();

        assertThat(inner.threads()).doesNotContain(resultOf(worker));
        assertThat(ran).containsExactly("call ended", "caller went on").inOrder();
        assertThat(pool.stats().ranOnCaller()).isEqualTo(0);
    }

    @Test
    void blockFromThePoolsOwnWorkerIsRejectedIfTheCallCannotStartInTime() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).blockTimeout(Duration.ofMillis(5)));

        Future<?> outer = pool.submit(() -> {
            pool.pause();
            pool.execute(noting("inner"));
        });

        assertThat(failureOf(outer)).isInstanceOf(RejectedExecutionException.class);
        pool.resume();
        rig.settle();
        assertThat(ran).isEmpty();
    }

    /** A call that has not even started by then is rejected, so the caller sends until one has. */
    @Test
    void blockFromThePoolsOwnWorkerEndsAtItsTimeoutIfTheCallNeedsTheCallersLock() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.BLOCK).blockTimeout(Duration.ofMillis(50)));
        Object lock = new Object();
        Runnable needsLock = () -> {
            synchronized (lock) {
                ran.add("call");
            }
        };

        pool.execute(() -> {
            synchronized (lock) {
                until(() -> !route(pool).submit(call(callable(needsLock))).isDone());
                ran.add("caller went on");
            }
        });
        rig.settle();

        assertThat(ran).containsExactly("caller went on", "call").inOrder();
    }

    @Test
    void workersThatAllFillTheirOwnPoolUnderBlockLoseNothing() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueCapacity(2).policy(Policy.BLOCK));

        for (int i = 0; i < 2; i++) {
            pool.execute(() -> {
                for (int j = 0; j < 200; j++) {
                    pool.execute(NOTHING);
                }
            });
        }
        rig.settle();

        assertThat(pool.stats().succeeded()).isEqualTo(402);
        assertThat(pool.stats().ranOnCaller()).isEqualTo(0);
    }

    @Test
    void discardDropsCountsAndCancels() {
        ThreadPool pool = handOff(Policy.DISCARD);
        Hold hold = rig.occupy(pool);

        assertThat(pool.submit(noting("submit")).isCancelled()).isTrue();
        assertThat(route(pool).submit(voidCall(noting("call"))).isCancelled()).isTrue();
        route(pool).execute(voidCall(noting("void call")));
        pool.execute(noting("execute"));
        hold.release();
        rig.close();

        assertThat(ran).isEmpty();
        assertThat(pool.stats().discarded()).isEqualTo(4);
        assertThat(rig.failures()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void discardOldestDropsOnlyTasksThatWereSentUnderADiscardingPolicy(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(3).queueOrder(order));
        Hold hold = rig.occupy(pool);
        Route latest = route(pool, Policy.DISCARD_OLDEST);
        pool.execute(noting("precious"));
        CompletableFuture<?> oldest = route(pool, Policy.DISCARD).submit(voidCall(noting("a")));
        latest.execute(voidCall(noting("b")));

        latest.execute(voidCall(noting("c")));
        assertThat(oldest.isCancelled()).isTrue();
        latest.execute(voidCall(noting("d")));
        hold.release();
        rig.settle();

        assertThat(ran).containsExactly("precious", "c", "d").inOrder();
        assertThat(pool.stats().discarded()).isEqualTo(2);
    }

    @Test
    void discardOldestDropsTheNewcomerIfNothingElseMayGo() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(1));
        Hold running = rig.hold();
        route(pool, Policy.DISCARD_OLDEST).execute(voidCall(running));
        running.awaitEntered(1);
        pool.execute(noting("precious"));

        CompletableFuture<?> newcomer = route(pool, Policy.DISCARD_OLDEST).submit(voidCall(noting("newcomer")));

        assertThat(newcomer.isCancelled()).isTrue();
        assertThat(pool.stats().queued()).isEqualTo(1);
        running.release();
        rig.settle();
        assertThat(ran).containsExactly("precious");
    }

    @ParameterizedTest
    @CsvSource({"0,first", "1,first third"})
    void discardOldestSparesATaskWhoseThreadIsStarting(int capacity, String survivors) throws Exception {
        Hold starting = rig.hold();
        ThreadPool pool = rig.pool(PoolSpec.single("p")
                .queueCapacity(capacity)
                .policy(Policy.DISCARD_OLDEST)
                .threadFactory(worker -> new Thread(() -> starting.then(worker).run())));
        pool.execute(noting("first"));
        starting.awaitEntered(1);

        pool.execute(noting("second"));
        pool.execute(noting("third"));
        starting.release();
        rig.settle();

        assertThat(String.join(" ", ran)).isEqualTo(survivors);
        assertThat(pool.stats().discarded()).isEqualTo(2 - capacity);
    }

    @Test
    void discardOldestDropsPlainRunnablesOfADiscardingPool() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(2).policy(Policy.DISCARD_OLDEST));
        Hold hold = rig.occupy(pool);

        for (int i = 1; i <= 5_000; i++) {
            pool.execute(noting("task " + i));
        }
        hold.release();
        rig.settle();

        assertThat(ran).containsExactly("task 4999", "task 5000").inOrder();
    }

    @ParameterizedTest
    @EnumSource(names = {"DISCARD", "DISCARD_OLDEST"})
    void anExecuteTaskThatIsAFutureIsRejectedRatherThanDiscarded(Policy policy) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(1).policy(policy));
        Hold hold = rig.occupy(pool);
        CompletableFuture<Integer> waiting = CompletableFuture.supplyAsync(() -> 1, pool);

        assertThrows(RejectedExecutionException.class, () -> CompletableFuture.supplyAsync(() -> 2, pool));
        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
        hold.release();

        assertThat(resultOf(waiting)).isEqualTo(1);
    }

    @Test
    void newThreadStartsAtMostAsManyOverflowThreadsAsTheMaximum() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 2).policy(Policy.NEW_THREAD));
        Hold workers = rig.occupy(pool);
        Hold extra = rig.hold();

        pool.execute(extra);
        pool.execute(extra);
        assertThrows(RejectedExecutionException.class, () -> pool.execute(extra));

        extra.awaitEntered(2);
        assertThat(extra.threads()).containsNoneIn(workers.threads());
        assertThat(extra.threads()).doesNotContain(Thread.currentThread());
        extra.release();
        for (Thread overflow : extra.threads()) {
            overflow.join();
        }
        assertThat(resultOf(pool.submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void anOverflowThreadStopsCountingBeforeItsFutureCompletes() {
        ThreadPool pool = handOff(Policy.NEW_THREAD);
        rig.occupy(pool);

        for (int i = 0; i < 300; i++) {
            assertThat(resultOf(pool.submit(NOTHING, i))).isEqualTo(i);
        }
    }

    @Test
    void anOverflowThreadCanBeCancelledAndIsWaitedFor() throws Exception {
        ThreadPool pool = handOff(Policy.NEW_THREAD);
        Hold worker = rig.occupy(pool);
        Hold extra = rig.deafHold();
        CompletableFuture<?> future = pool.submit(extra);
        extra.awaitEntered(1);

        future.cancel(true);
        extra.awaitInterrupted(1);
        pool.shutdown();
        worker.release();
        worker.threads().get(0).join();

        assertThat(pool.isTerminated()).isFalse();
        extra.release();
        untilTerminated(pool);
    }

    @ParameterizedTest
    @EnumSource(names = "POOL_DEFAULT", mode = EnumSource.Mode.EXCLUDE)
    void afterShutdownEveryPolicyActsAsAbort(Policy policy) {
        ThreadPool pool =
                rig.pool(PoolSpec.single("p").policy(policy).rejectionHandler(rejection -> ran.add("handler")));
        pool.shutdown();

        assertThrows(RejectedExecutionException.class, () -> pool.execute(noting("execute")));
        assertThrows(RejectedExecutionException.class, () -> pool.submit(noting("submit")));
        assertThrows(RejectedExecutionException.class, () -> pool.schedule(noting("schedule"), 0, SECONDS));
        assertThrows(RejectedExecutionException.class, () -> route(pool, policy).execute(voidCall(noting("void"))));
        assertThat(failureOf(route(pool, policy).submit(voidCall(noting("call")))))
                .hasMessageThat()
                .contains("shut down");

        assertThat(ran).isEmpty();
        assertThat(pool.stats().rejected()).isEqualTo(5);
    }

    @ParameterizedTest
    @EnumSource(names = "POOL_DEFAULT", mode = EnumSource.Mode.EXCLUDE)
    void aScheduledTaskThatFallsDueIsQueuedEvenInAFullPool(Policy policy) {
        ThreadPool pool = handOff(policy);
        Hold hold = rig.occupy(pool);

        Future<Thread> due = pool.schedule(Thread::currentThread, 1, MILLISECONDS);
        until(() -> pool.stats().queued() == 1);
        hold.release();

        assertThat(resultOf(due)).isSameInstanceAs(hold.threads().get(0));
    }

    private ThreadPool handOff(Policy policy) {
        return rig.pool(PoolSpec.cached("p", 1).policy(policy));
    }

    private Runnable noting(String name) {
        return () -> ran.add(name);
    }
}
