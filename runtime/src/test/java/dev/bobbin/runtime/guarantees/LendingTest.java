package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.FlakyThreads;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A waiting worker lends its turn to a spare thread, so that no body runs inside another or beyond the maximum. */
class LendingTest {
    private static final ThreadLocal<String> TRANSACTION = new ThreadLocal<>();

    @RegisterExtension
    final Rig rig = new Rig();

    private final List<String> ran = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Thread> waiter = new CompletableFuture<>();

    /** A way for a worker to have its own pool run a body, and to wait for the result. */
    interface Waiting {
        String on(ThreadPool pool, Callable<String> body) throws Exception;
    }

    static Stream<Arguments> waysToWait() {
        List<Named<Waiting>> untimed = List.of(
                named("join", (pool, body) -> pool.submit(body).join()),
                named("get", (pool, body) -> route(pool).submit(call(body)).get()),
                named(
                        "invokeAll",
                        (pool, body) -> pool.invokeAll(List.of(body)).get(0).get()),
                named("invokeAny", (pool, body) -> pool.invokeAny(List.of(body))));
        List<Named<Waiting>> timed = List.of(
                named("timed get", (pool, body) -> pool.submit(body).get(1, HOURS)),
                named(
                        "timed invokeAll",
                        (pool, body) ->
                                pool.invokeAll(List.of(body), 1, HOURS).get(0).get()),
                named("timed invokeAny", (pool, body) -> pool.invokeAny(List.of(body), 1, HOURS)));
        return Stream.of(QueueOrder.values())
                .flatMap(order -> Stream.concat(
                                timed.stream(), order == QueueOrder.WORK_STEALING ? Stream.empty() : untimed.stream())
                        .map(way -> Arguments.of(way, order)));
    }

    @ParameterizedTest
    @MethodSource("waysToWait")
    void anAwaitedCallSharesNeitherThreadLocalsNorLocksWithItsWaiter(Waiting waiting, QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        Object lock = new Object();

        Future<String> seen = pool.submit(() -> {
            TRANSACTION.set("open");
            synchronized (lock) {
                return waiting.on(pool, () -> TRANSACTION.get() + ", locked: " + Thread.holdsLock(lock));
            }
        });

        assertThat(resultOf(seen)).isEqualTo("null, locked: false");
    }

    @Test
    void aWorkStealingWorkerRunsOnItsOwnStackOnlyWhatItSubmitted() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(QueueOrder.WORK_STEALING));
        CompletableFuture<CompletableFuture<String>> outsiders = new CompletableFuture<>();
        Future<List<String>> seen = pool.submit(() -> {
            TRANSACTION.set("open");
            waiter.complete(Thread.currentThread());
            return Arrays.asList(
                    pool.submit(TRANSACTION::get).join(), outsiders.join().join());
        });
        resultOf(waiter);

        outsiders.complete(pool.submit(TRANSACTION::get));

        assertThat(resultOf(seen)).containsExactly("open", null).inOrder();
    }

    @Test
    void callerRunsSharesTheThreadOfAWorkerToo() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS));

        Future<String> seen = pool.submit(() -> {
            TRANSACTION.set("open");
            return pool.submit(TRANSACTION::get).getNow("not run");
        });

        assertThat(resultOf(seen)).isEqualTo("open");
    }

    @Test
    void aSpareComesFromThePoolsFactoryAndIsNotCountedAsAWorker() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(new NamedThreadFactory("mine")));
        Hold inner = rig.hold();

        pool.execute(() -> pool.submit(inner).join());
        inner.awaitEntered(1);

        assertThat(inner.threads().get(0).getName()).isEqualTo("mine-2");
        assertThat(pool.stats().threads()).isEqualTo(1);
    }

    @Test
    void aCallIsLeftToAWorkerThatIsOnItsWay() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).threadFactory(worker -> {
            boolean first = threads.isEmpty();
            Thread thread = new Thread(() -> {
                until(() -> first || Caller.isParked(threads.get(0)));
                worker.run();
            });
            threads.add(thread);
            return thread;
        }));

        Thread ranOn =
                resultOf(pool.submit(() -> pool.submit(Thread::currentThread).join()));

        assertThat(threads).hasSize(2);
        assertThat(ranOn).isSameInstanceAs(threads.get(1));
    }

    @ParameterizedTest
    @EnumSource(FlakyThreads.Fault.class)
    void aWaitForWhichNoSpareCanStartFailsInsteadOfHanging(FlakyThreads.Fault fault) {
        FlakyThreads threads = new FlakyThreads();
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(threads));
        Callable<Integer> joining = () -> pool.submit(() -> 1).join();

        Future<Integer> unlucky = pool.submit(() -> {
            threads.fail(fault);
            return joining.call();
        });

        assertThat(failureOf(unlucky)).hasMessageThat().contains("thread");
        threads.recover();
        assertThat(resultOf(pool.submit(joining))).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"FIFO", "PRIORITY"})
    void aSpareRunsWhatIsAwaitedAndNothingElse(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));

        pool.execute(() -> {
            pool.execute(noting("earlier"));
            CompletableFuture<?> first = pool.submit(() -> {
                pool.execute(noting("sent by the first"));
                ran.add("first");
            });
            pool.execute(noting("between"));
            first.thenCompose(none -> pool.submit(noting("second"))).join();
            ran.add("waiter");
        });
        rig.settle();

        assertThat(ran)
                .containsExactly("first", "second", "waiter", "earlier", "between", "sent by the first")
                .inOrder();
    }

    @Test
    void aSingleThreadThatWaitsForSomethingElseStaysSerial() throws Exception {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p"));
        ThreadPool pool = bobbin.pool("p");
        Hold elsewhere = rig.hold();
        CompletableFuture<?> other = bobbin.pool("io").submit(elsewhere);
        pool.execute(() -> {
            pool.execute(noting("next"));
            waiter.complete(Thread.currentThread());
            other.join();
            ran.add("waiter");
        });
        untilTheWaiterIsParked();

        elsewhere.release();
        rig.settle();

        assertThat(ran).containsExactly("waiter", "next").inOrder();
    }

    @ParameterizedTest
    @CsvSource({"FIFO,1", "FIFO,3", "PRIORITY,3", "WORK_STEALING,1", "WORK_STEALING,3"})
    void recursiveWorkNeverHasMoreActiveBodiesThanTheMaximum(QueueOrder order, int threads) {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", threads).queueOrder(order));
        Semaphore turns = new Semaphore(threads);

        assertThat(resultOf(pool.submit(() -> leaves(pool, turns, 6)))).isEqualTo(729);

        assertThat(pool.stats().largestThreads()).isAtMost(threads);
    }

    @Test
    void theLoserOfARaceDoesNotStartBesideTheWaiter() throws Exception {
        ThreadPool pool = rig.single();
        for (int round = 0; round < 100; round++) {
            Future<Boolean> lent = pool.submit(() -> {
                Thread own = Thread.currentThread();
                CompletableFuture<?> winner = pool.submit(() -> until(() -> Caller.isParked(own)));
                CompletableFuture<?> loser =
                        pool.submit(() -> ran.add(Thread.currentThread() == own ? "own" : "spare"));
                winner.runAfterEither(loser, NOTHING).join();
                return loser.isDone();
            });

            assertThat(resultOf(lent)).isFalse();
        }
        rig.settle();

        assertThat(ran).doesNotContain("spare");
    }

    @Test
    void aCallMayBeJoinedBehindACancelledHolderWhoseStageIsStillQueued() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("p"), PoolSpec.single("keyed"));
        ThreadPool pool = bobbin.pool("p");
        ThreadPool keyed = bobbin.pool("keyed");

        Future<Integer> joined = pool.submit(() -> {
            CompletableFuture<?> holder = route(keyed).submit(stageCall(() -> pool.submit(() -> 1)), "key");
            resultOf(keyed.submit(NOTHING));
            holder.cancel(false);
            return route(keyed).submit(call(() -> 2), "key").join();
        });

        assertThat(resultOf(joined)).isEqualTo(2);
    }

    @Test
    void aFallbackReachesTheWaiterWhileTheCallStillRuns() {
        ThreadPool pool = rig.single();
        Hold slow = rig.hold();
        CompletableFuture<CompletableFuture<String>> inner = new CompletableFuture<>();
        Future<String> outer = pool.submit(() -> {
            inner.complete(pool.submit(slow, "late"));
            return inner.join().join();
        });
        slow.awaitEntered(1);

        resultOf(inner).completeOnTimeout("fallback", 1, MILLISECONDS);

        assertThat(resultOf(outer)).isEqualTo("fallback");
    }

    @Test
    void aWorkerWhoseWaitTimedOutStartsNoOtherTaskUntilItsSpareIsDone() throws Exception {
        ThreadPool pool = rig.single();
        Hold slow = rig.hold();
        resultOf(pool.submit(() -> {
            giveUpOn(pool, slow);
            pool.execute(noting("next"));
            return waiter.complete(Thread.currentThread());
        }));
        untilTheWaiterIsParked();

        slow.release();
        rig.settle();

        assertThat(ran).containsExactly("slow", "next").inOrder();
    }

    @Test
    void aWorkerWhoseWaitTimedOutLendsAgainOnlyOnceItsSpareIsDone() throws Exception {
        ThreadPool pool = rig.single();
        Hold slow = rig.hold();
        pool.submit(() -> {
            giveUpOn(pool, slow);
            waiter.complete(Thread.currentThread());
            return pool.submit(noting("second")).join();
        });
        untilTheWaiterIsParked();

        slow.release();
        rig.settle();

        assertThat(ran).containsExactly("slow", "second").inOrder();
    }

    @Test
    void aWaitersInterruptEndsItsGetAndSparesTheCall() throws Exception {
        ThreadPool pool = rig.single();
        Hold inner = rig.hold();
        CompletableFuture<InterruptedException> thrown = new CompletableFuture<>();
        Future<?> outer =
                pool.submit(() -> thrown.complete(assertThrows(InterruptedException.class, pool.submit(inner)::get)));
        inner.awaitEntered(1);

        outer.cancel(true);

        resultOf(thrown);
        inner.release();
        rig.settle();
        assertThat(inner.interrupts()).isEqualTo(0);
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aJoinersInterruptIsKeptForItAndSparesTheCall(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        Hold inner = rig.hold();
        CompletableFuture<List<Boolean>> interrupted = new CompletableFuture<>();
        Future<?> outer = pool.submit(() -> {
            boolean innerWas = pool.submit(
                            () -> inner.then(Thread.currentThread()).isInterrupted())
                    .join();
            interrupted.complete(List.of(innerWas, Thread.interrupted()));
        });
        inner.awaitEntered(1);

        outer.cancel(true);
        inner.release();

        assertThat(resultOf(interrupted)).containsExactly(false, true).inOrder();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void aFlagThatTheJoinerAlreadyHadIsKeptFromTheCall(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));

        Future<List<Boolean>> interrupted = pool.submit(() -> {
            Thread.currentThread().interrupt();
            return List.of(pool.submit(Thread::interrupted).join(), Thread.interrupted());
        });

        assertThat(resultOf(interrupted)).containsExactly(false, true).inOrder();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void theCallsInterruptDoesNotReachItsJoiner(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        Hold hold = rig.hold();
        CompletableFuture<CompletableFuture<?>> inner = new CompletableFuture<>();
        Future<Boolean> outer = pool.submit(() -> {
            inner.complete(pool.submit(hold));
            assertThrows(CancellationException.class, inner.join()::join);
            return Thread.interrupted();
        });
        hold.awaitEntered(1);

        resultOf(inner).cancel(true);

        assertThat(resultOf(outer)).isFalse();
        hold.awaitInterrupted(1);
    }

    @Test
    void shutdownNowInterruptsASpareAndThePoolEndsOnlyAfterIt() throws Exception {
        ThreadPool pool = rig.single();
        Hold deaf = rig.deafHold();
        Future<?> outer = pool.submit(() -> pool.submit(deaf).get());
        deaf.awaitEntered(1);

        pool.shutdownNow();

        deaf.awaitInterrupted(1);
        untilDone(outer);
        assertThat(pool.isTerminated()).isFalse();
        deaf.release();
        untilTerminated(pool);
    }

    @Test
    void aClosedBobbinLeavesNoSpare() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        ThreadPool pool = rig.single();
        resultOf(
                pool.submit(() -> pool.submit(() -> pool.submit(NOTHING).join()).join()));

        rig.close();

        assertThat(Rig.threadsSince(before)).isEmpty();
    }

    /** Waits for a call with ever longer limits, until one of them passes while the call is running. */
    private void giveUpOn(ThreadPool pool, Hold slow) {
        Future<?> call = pool.submit(() -> ran.add(slow.then("slow")));
        for (long limit = 1; slow.threads().isEmpty(); limit *= 2) {
            long millis = limit;
            assertThrows(TimeoutException.class, () -> call.get(millis, MILLISECONDS));
        }
    }

    private void untilTheWaiterIsParked() {
        Thread thread = resultOf(waiter);
        until(() -> Caller.isParked(thread));
    }

    private Runnable noting(String name) {
        return () -> ran.add(name);
    }

    /** Counts the leaves of a tree of calls, each of which holds one of the turns except while it waits. */
    private static int leaves(ThreadPool pool, Semaphore turns, int depth) {
        assertWithMessage("a turn is free").that(turns.tryAcquire()).isTrue();
        List<CompletableFuture<Integer>> children = Stream.generate(
                        () -> pool.submit(() -> leaves(pool, turns, depth - 1)))
                .limit(depth == 0 ? 0 : 3)
                .toList();
        turns.release();
        List<Integer> counts = Futures.all(children).join();
        assertWithMessage("a turn is free after the wait")
                .that(turns.tryAcquire())
                .isTrue();
        int sum = depth == 0 ? 1 : counts.stream().mapToInt(count -> count).sum();
        turns.release();
        return sum;
    }
}
