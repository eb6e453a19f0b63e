package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Await;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool accepts its maximum plus its capacity, and a task holds its permit only while it waits or runs. */
class ExactCapacityTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @CsvSource({
        "FIFO,EAGER,0",
        "FIFO,EAGER,1",
        "FIFO,EAGER,700",
        "PRIORITY,EAGER,0",
        "PRIORITY,EAGER,700",
        "WORK_STEALING,EAGER,0",
        "WORK_STEALING,EAGER,700",
        "FIFO,QUEUE_FIRST,0",
        "FIFO,QUEUE_FIRST,700"
    })
    void aBurstFromManyThreadsFillsThePoolExactly(QueueOrder order, Growth growth, int capacity) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.io("p")
                .threads(2, 5)
                .queueCapacity(capacity)
                .queueOrder(order)
                .growth(growth));
        for (int round = 0; round < 3; round++) {
            Hold hold = rig.hold();
            AtomicInteger accepted = new AtomicInteger();

            Caller.together(4, () -> {
                while (offer(pool, hold)) {
                    accepted.incrementAndGet();
                }
            });

            assertThat(accepted.get()).isEqualTo(5 + capacity);
            hold.awaitEntered(5);
            assertThat(pool.stats().active()).isEqualTo(5);
            assertThat(pool.stats().queued()).isEqualTo(capacity);
            hold.release();
            rig.settle();
        }
    }

    /** Large enough that the workers take their permits in batches. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aWorkStealingPoolIsFilledExactlyFromInsideToo(int insiders) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.workStealing("p").threads(3, 3).queueCapacity(3_000));
        Hold start = rig.hold();
        Hold done = rig.hold();
        AtomicInteger accepted = new AtomicInteger();
        Runnable fill = () -> {
            while (offer(pool, NOTHING)) {
                accepted.incrementAndGet();
            }
        };
        for (int i = 0; i < 3; i++) {
            Runnable submitting = i < insiders ? fill : () -> accepted.addAndGet(offer(pool, NOTHING) ? 1 : 0);
            pool.execute(() -> {
                start.run();
                submitting.run();
                done.run();
            });
        }
        start.awaitEntered(3);

        start.release();
        done.awaitEntered(3);
        assertThat(pool.stats().queued()).isEqualTo(accepted.get());
        fill.run();

        assertThat(accepted.get()).isEqualTo(3_000);
        done.release();
        rig.settle();
        assertThat(pool.stats().succeeded()).isEqualTo(3_003);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWorkStealingWorkerSeesAShutdownOrASmallerQueueAtOnce(boolean shutdown) {
        ThreadPool pool = rig.pool(PoolSpec.workStealing("p").threads(1, 1));

        CompletableFuture<List<Boolean>> accepted = pool.submit(() -> {
            boolean before = offer(pool, NOTHING);
            if (shutdown) {
                pool.shutdown();
            } else {
                pool.reconfigure(pool.spec().queueCapacity(1));
            }
            return List.of(before, offer(pool, NOTHING));
        });

        assertThat(resultOf(accepted)).containsExactly(true, false).inOrder();
    }

    @Test
    void aPermitIsFreeByTheTimeTheFutureIsComplete() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        Runnable failing = throwing(new IllegalStateException());

        for (int i = 0; i < 3_000; i++) {
            pool.submit(i % 2 == 0 ? NOTHING : failing).exceptionally(e -> null).join();
        }

        assertThat(pool.stats().rejected()).isEqualTo(0);
        assertThat(pool.stats().ended()).isEqualTo(3_000);
    }

    @Test
    void aCallbackFindsThePermitOfItsOwnCallFree() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        Hold hold = rig.hold();
        CompletableFuture<Integer> next = pool.submit(hold).thenCompose(done -> pool.submit(() -> 2));

        hold.release();

        assertThat(resultOf(next)).isEqualTo(2);
    }

    @Test
    void aCancelledBodyKeepsItsPermitUntilItReturns() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        Hold hold = rig.deafHold();
        CompletableFuture<?> running = pool.submit(hold);
        hold.awaitEntered(1);

        running.cancel(true);

        assertThat(offer(pool, NOTHING)).isFalse();
        hold.release();
        rig.settle();
        assertThat(offer(pool, NOTHING)).isTrue();
    }

    @Test
    void aCallThatWaitsForItsStageHoldsNoPermit() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(pool).submit(stageCall(() -> stage));

        assertThat(resultOf(route(pool, Policy.BLOCK).submit(call(() -> 1)))).isEqualTo(1);

        assertThat(future.isDone()).isFalse();
        stage.complete("late");
        assertThat(resultOf(future)).isEqualTo("late");
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void cancellingAWaitingTaskFreesItsPermitAndItsArgumentsWhilePaused(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(1).queueOrder(order));
        pool.pause();
        List<Reference<Object>> arguments = new ArrayList<>();
        CompletableFuture<?> facade = route(pool).submit(call(holdingArgument(arguments)));
        CompletableFuture<?> submitted = pool.submit(holdingArgument(arguments));
        assertThat(offer(pool, NOTHING)).isFalse();

        facade.cancel(false);
        submitted.cancel(false);

        assertThat(List.of(offer(pool, NOTHING), offer(pool, NOTHING), offer(pool, NOTHING)))
                .containsExactly(true, true, false)
                .inOrder();
        arguments.forEach(Await::untilCollected);
        assertThat(facade.isCancelled() && submitted.isCancelled()).isTrue();
    }

    @Test
    void anExpiredTaskFreesItsPermitAndItsArgumentsWhilePaused() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));
        pool.pause();
        List<Reference<Object>> arguments = new ArrayList<>();
        CompletableFuture<?> expiring =
                route(pool).withTimeout(Duration.ofMillis(1)).submit(call(holdingArgument(arguments)));

        assertThat(failureOf(expiring)).isInstanceOf(TimeoutException.class);

        assertThat(offer(pool, NOTHING)).isTrue();
        untilCollected(arguments.get(0));
        assertThat(expiring.isDone()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(QueueOrder.class)
    void cancelledTasksDoNotPileUpInAPausedPool(QueueOrder order) {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(1).queueOrder(order));
        pool.pause();
        CompletableFuture<Integer> live = pool.submit(() -> 1);
        Reference<CompletableFuture<?>> first = submitAndCancel(pool);

        for (int i = 0; i < 20_000; i++) {
            pool.submit(NOTHING).cancel(false);
        }

        untilCollected(first);
        pool.resume();
        assertThat(resultOf(live)).isEqualTo(1);
    }

    /** A scan per cancellation would take 10^11 steps, and so run into the suite's time limit. */
    @Test
    void cancellingDoesNotScanTheQueue() {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(Integer.MAX_VALUE));
        pool.pause();
        List<CompletableFuture<?>> waiting = new ArrayList<>();
        for (int i = 0; i < 450_000; i++) {
            waiting.add(pool.submit(NOTHING));
        }

        for (int i = waiting.size() - 1; i >= 0; i--) {
            waiting.get(i).cancel(false);
        }

        assertThat(pool.stats().queued()).isEqualTo(0);
    }

    @Test
    void aFinishedFutureKeepsNoArgumentAndAnIdlePoolKeepsNoResult() throws Exception {
        for (Policy policy : List.of(Policy.ABORT, Policy.DISCARD_OLDEST)) {
            ThreadPool pool = rig.pool(PoolSpec.single("p").policy(policy));
            List<Reference<Object>> arguments = new ArrayList<>();
            CompletableFuture<?> kept = pool.submit(holdingArgument(arguments));
            Reference<Object> result = new WeakReference<>(resultOf(pool.submit(Object::new)));
            rig.settle();

            untilCollected(arguments.get(0));
            untilCollected(result);
            assertThat(kept.isDone()).isTrue();
        }
    }

    private static Reference<CompletableFuture<?>> submitAndCancel(ThreadPool pool) {
        CompletableFuture<?> future = pool.submit(NOTHING);
        future.cancel(false);
        return new WeakReference<>(future);
    }

    private static Callable<Integer> holdingArgument(List<Reference<Object>> arguments) {
        Object argument = new Object();
        arguments.add(new WeakReference<>(argument));
        return argument::hashCode;
    }

    private static boolean offer(ThreadPool pool, Runnable task) {
        try {
            pool.execute(task);
            return true;
        } catch (RejectedExecutionException full) {
            return false;
        }
    }
}
