package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.ContextPropagator.Scope;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Call;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.FlakyThreads;
import dev.bobbin.runtime.rig.FlakyThreads.Fault;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every future that Bobbin returns finishes, and a body runs at most once. */
class FuturesFinishTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aRejectionIsInTheFutureOfACallThatHasOne() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        rig.occupy(pool);

        CompletableFuture<Integer> rejected = route(pool).submit(call(() -> 1));

        assertThat(rejected.isDone()).isTrue();
        assertThat(failureOf(rejected)).isInstanceOf(RejectedExecutionException.class);
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void shutdownNowHandsBackExecuteTasksAndCancelsTheOthers(QueueOrder order) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        Hold running = rig.occupy(pool);
        AtomicInteger ran = new AtomicInteger();
        Runnable plain = ran::incrementAndGet;
        FutureTask<Integer> foreign = new FutureTask<>(ran::incrementAndGet);
        pool.execute(plain);
        pool.execute(foreign);
        pool.execute(plain);
        List<Future<?>> others = List.of(
                pool.submit(plain),
                route(pool).submit(voidCall(plain)),
                route(pool).submit(voidCall(plain), "key"),
                route(pool).submit(voidCall(plain), "key"),
                pool.schedule(plain, 1, HOURS),
                pool.scheduleAtFixedRate(plain, 1, 1, HOURS),
                pool.scheduleWithFixedDelay(plain, 0, 1, HOURS));

        assertThat(pool.shutdownNow()).containsExactly(plain, foreign, plain).inOrder();

        others.forEach(future -> assertThat(future.isCancelled()).isTrue());
        untilTerminated(pool);
        assertThat(running.interrupts()).isEqualTo(1);
        assertThat(ran.get()).isEqualTo(0);
    }

    @Test
    void shutdownNowHandsBackTheVeryObjectsAlsoWhenTheyCarryAContext() {
        ThreadPool pool = rig.pool(rig.builder().propagator(new LocalContext()), PoolSpec.single("p"));
        pool.pause();
        pool.execute(NOTHING);

        assertThat(pool.shutdownNow()).containsExactly(NOTHING);
    }

    @Test
    void shutdownNowEndsACallThatWaitsForItsStage() throws Exception {
        ThreadPool pool = rig.single();
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(pool).submit(stageCall(() -> stage));
        resultOf(pool.submit(NOTHING));

        pool.shutdownNow();

        assertThat(future.isCancelled()).isTrue();
        assertThat(stage.isCancelled()).isTrue();
        untilTerminated(pool);
    }

    @Test
    void aStageWhoseFunctionWaitsInAPoolIsNeverDiscardedAndEndsWithThatPool() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.DISCARD_OLDEST));
        CompletableFuture<Integer> call = pool.submit(() -> 1);
        resultOf(call);
        pool.pause();
        CompletableFuture<Integer> waiting = call.thenApplyAsync(n -> n + 1, pool);

        assertThat(failureOf(call.thenRunAsync(NOTHING, pool))).isInstanceOf(RejectedExecutionException.class);
        assertThat(waiting.isDone()).isFalse();
        assertThat(pool.shutdownNow()).isEmpty();

        assertThat(waiting.isCancelled()).isTrue();
    }

    @Test
    void shutdownNowSaysHowManyVoidCallsItDropped() {
        ThreadPool pool = rig.single();
        pool.pause();
        route(pool).execute(voidCall(NOTHING));
        route(pool).execute(voidCall(NOTHING));

        assertThat(pool.shutdownNow()).isEmpty();
        assertThat(rig.log().text()).contains("2 waiting void calls");
    }

    @ParameterizedTest
    @CsvSource({"FIFO,false", "FIFO,true", "PRIORITY,true", "WORK_STEALING,false", "WORK_STEALING,true"})
    void callsThatRaceWithShutdownRunOnceOrNotAtAll(QueueOrder order, boolean now) throws Exception {
        for (int round = 0; round < 20; round++) {
            ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).queueOrder(order));
            Route route = route(pool);
            Map<AtomicInteger, CompletableFuture<Integer>> calls = new ConcurrentHashMap<>();
            AtomicInteger sent = new AtomicInteger();
            Caller.together(3, () -> {
                for (int i = 0; i < 100; i++) {
                    AtomicInteger runs = new AtomicInteger();
                    Call<Integer> call = call(runs::incrementAndGet);
                    calls.put(runs, i % 3 == 0 ? route.submit(call, i % 2) : route.submit(call));
                    if (sent.incrementAndGet() == 150) {
                        stop(pool, now);
                    }
                }
            });

            untilTerminated(pool);
            calls.forEach((runs, future) -> {
                assertThat(future.isDone()).isTrue();
                assertThat(runs.get()).isEqualTo(future.isCompletedExceptionally() ? 0 : 1);
            });
        }
    }

    @Test
    void hooksThatThrowChangeNothingForTheTask() throws Exception {
        RuntimeException broken = new IllegalStateException("broken hook");
        PoolListener listener = new PoolListener() {
            @Override
            public void beforeTask(TaskEvent event) {
                throw broken;
            }

            @Override
            public void afterTask(TaskEvent event) {
                throw broken;
            }

            @Override
            public void onRejection(ThreadPool pool, String task) {
                throw broken;
            }

            @Override
            public void onTermination(ThreadPool pool) {
                throw broken;
            }
        };
        ThreadPool pool = rig.pool(rig.builder().listener(listener), PoolSpec.single("p"));

        assertThat(resultOf(pool.submit(() -> 7))).isEqualTo(7);
        pool.shutdown();
        untilTerminated(pool);
        assertThat(failureOf(route(pool).submit(call(() -> 7)))).isInstanceOf(RejectedExecutionException.class);

        assertThat(rig.causes()).containsExactly(broken, broken, broken, broken);
    }

    @Test
    void aRejectionHandlerThatThrowsRejectsTheCall() {
        Error broken = new AssertionError("broken handler");
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).rejectionHandler(rejection -> {
            throw broken;
        }));
        rig.occupy(pool);

        Throwable rejection = failureOf(route(pool).submit(call(() -> 1)));

        assertThat(rejection).isInstanceOf(RejectedExecutionException.class);
        assertThat(rejection).hasCauseThat().isSameInstanceAs(broken);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPropagatorThatThrowsFailsTheTaskInsteadOfRunningIt(boolean inCapture) {
        RuntimeException broken = new IllegalStateException("broken propagator");
        ContextPropagator<String> propagator = new ContextPropagator<>() {
            @Override
            public String capture() {
                if (inCapture) {
                    throw broken;
                }
                return "context";
            }

            @Override
            public Scope attach(String context) {
                throw broken;
            }
        };
        ThreadPool pool = rig.pool(rig.builder().propagator(propagator), PoolSpec.single("p"));
        AtomicInteger ran = new AtomicInteger();
        Runnable body = ran::incrementAndGet;

        assertThat(failureOf(route(pool).submit(voidCall(body)))).isSameInstanceAs(broken);
        assertThat(failureOf(pool.submit(body))).isSameInstanceAs(broken);
        assertThat(failureOf(pool.schedule(body, 1, MILLISECONDS))).isSameInstanceAs(broken);
        assertThat(failureOf(pool.scheduleAtFixedRate(body, 0, 1, HOURS))).isSameInstanceAs(broken);
        assertThat(ran.get()).isEqualTo(0);
    }

    @Test
    void aKeyThatCannotBeHashedOrComparedFailsOnlyItsOwnCall() {
        RuntimeException broken = new IllegalStateException("broken key");
        class Key {
            @Override
            public int hashCode() {
                return 1;
            }

            @Override
            public boolean equals(Object other) {
                throw broken;
            }
        }
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<?> first = route(pool).submit(voidCall(hold), new Key());

        assertThat(failureOf(route(pool).submit(call(() -> 1), new Key()))).isSameInstanceAs(broken);
        hold.release();
        assertThat(resultOf(first)).isNull();
    }

    @ParameterizedTest
    @EnumSource(Fault.class)
    void aPoolThatCannotStartAnyThreadRejectsAndSaysWhy(Fault fault) {
        FlakyThreads threads = new FlakyThreads();
        threads.fail(fault);
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).threadFactory(threads));

        Throwable rejection = failureOf(route(pool).submit(call(() -> 1)));

        assertThat(rejection).isInstanceOf(RejectedExecutionException.class);
        assertThat(rejection).hasMessageThat().contains("could not start a thread");
        assertThat(rejection).hasCauseThat().isNotNull();
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        assertThrows(RejectedExecutionException.class, () -> pool.submit(NOTHING));
        assertThat(failureOf(route(pool).submit(call(() -> 1), "key"))).isInstanceOf(RejectedExecutionException.class);
        assertThat(failureOf(pool.schedule(NOTHING, 1, MILLISECONDS))).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.stats().largestThreads()).isEqualTo(0);
    }

    @Test
    void aLiveWorkerTakesTheTasksOfAThreadThatCouldNotStart() {
        FlakyThreads threads = new FlakyThreads();
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2).threadFactory(threads));
        Hold hold = rig.hold();
        pool.execute(hold);
        hold.awaitEntered(1);
        threads.fail(Fault.CANNOT_START);

        CompletableFuture<Integer> waiting = pool.submit(() -> 1);
        hold.release();

        assertThat(resultOf(waiting)).isEqualTo(1);
    }

    @Test
    void aThreadThatDiesBeforeReachingItsWorkerCountsAsNotStarted() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(worker -> new Thread(NOTHING)));

        assertThat(failureOf(route(pool).submit(call(() -> 1)))).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aPoolWhosePrestartedThreadDiedOnTheWayStillTerminates() throws InterruptedException {
        ThreadPool pool = rig.pool(PoolSpec.single("p").prestart(true).threadFactory(worker -> new Thread(NOTHING)));

        pool.shutdown();

        untilTerminated(pool);
    }

    @Test
    void tasksAcceptedWhilePausedAreRejectedIfResumingFindsNoThread() {
        FlakyThreads threads = new FlakyThreads();
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(threads));
        pool.pause();
        CompletableFuture<Integer> first = route(pool).submit(call(() -> 1), "key");
        CompletableFuture<Integer> second = route(pool).submit(call(() -> 2), "key");
        pool.execute(NOTHING);
        threads.fail(Fault.THROWS);

        pool.resume();

        assertThat(failureOf(first)).isInstanceOf(RejectedExecutionException.class);
        assertThat(failureOf(second)).isInstanceOf(RejectedExecutionException.class);
        until(() -> !rig.causes().isEmpty());
        assertThat(rig.causes().get(0)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void closingCancelsACallThatAnotherExecutorDropped() {
        PoolSpec spec = PoolSpec.cached("p", 1).rejectionHandler(rejection -> rejection.runOn(dropped -> {}));
        ThreadPool pool = rig.pool(rig.builder().drainTimeout(Duration.ofMillis(10)), spec);
        Hold hold = rig.occupy(pool);
        CompletableFuture<Integer> lost = pool.submit(() -> 1);
        hold.release();

        rig.close();

        assertThat(lost.isCancelled()).isTrue();
    }

    private static void stop(ThreadPool pool, boolean now) {
        if (now) {
            pool.shutdownNow();
        } else {
            pool.shutdown();
        }
    }
}
