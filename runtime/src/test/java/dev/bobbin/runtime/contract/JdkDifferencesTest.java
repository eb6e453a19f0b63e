package dev.bobbin.runtime.contract;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Both sides of the differences from the JDK's executors that a moved program could notice. */
class JdkDifferencesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final ThreadPoolExecutor jdk = new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(1));
    private final ScheduledThreadPoolExecutor jdkScheduled = new ScheduledThreadPoolExecutor(1);
    private final ThreadPool pool = rig.pool(PoolSpec.single("p").queueCapacity(1));

    @AfterEach
    void stop() throws InterruptedException {
        for (ExecutorService executor : List.of(jdk, jdkScheduled)) {
            executor.shutdownNow();
            untilTerminated(executor);
        }
    }

    @Test
    void shutdownNowCancelsSubmittedTasksInsteadOfReturningThemUnfinished() {
        occupyBoth();
        Future<?> theirs = jdk.submit(NOTHING);
        Future<?> ours = pool.submit(NOTHING);

        assertThat(jdk.shutdownNow()).containsExactly(theirs);
        assertThat(pool.shutdownNow()).isEmpty();

        assertThat(theirs.isDone()).isFalse();
        assertThat(ours.isCancelled()).isTrue();
    }

    @Test
    void aCancelledTaskMakesRoomAtOnce() {
        occupyBoth();
        jdk.submit(NOTHING).cancel(false);
        pool.submit(NOTHING).cancel(false);

        assertThrows(RejectedExecutionException.class, () -> jdk.execute(NOTHING));
        pool.execute(NOTHING);
    }

    @Test
    void cancellingTwiceAnswersTrueTwice() {
        occupyBoth();
        Future<?> theirs = jdk.submit(NOTHING);
        Future<?> ours = pool.submit(NOTHING);

        assertThat(List.of(theirs.cancel(false), theirs.cancel(false))).containsExactly(true, false);
        assertThat(List.of(ours.cancel(false), ours.cancel(false))).containsExactly(true, true);
    }

    @Test
    void getUnwrapsACompletionExceptionThatTheBodyThrew() {
        CompletionException thrown = new CompletionException(new IOException());

        assertThat(failureOf(jdk.submit(throwing(thrown)))).isSameInstanceAs(thrown);
        assertThat(failureOf(pool.submit(throwing(thrown)))).isSameInstanceAs(thrown.getCause());
    }

    @Test
    void aDiscardedTasksFutureIsCancelledInsteadOfHanging() {
        jdk.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        pool.reconfigure(pool.spec().policy(Policy.DISCARD));
        occupyBoth();
        jdk.execute(NOTHING);
        pool.execute(NOTHING);

        assertThat(jdk.submit(NOTHING).isDone()).isFalse();
        assertThat(pool.submit(NOTHING).isCancelled()).isTrue();
    }

    @Test
    void callerRunsRejectsAfterShutdownInsteadOfDroppingTheTask() {
        jdk.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        pool.reconfigure(pool.spec().policy(Policy.CALLER_RUNS));
        jdk.shutdown();
        pool.shutdown();

        assertThat(jdk.submit(NOTHING).isDone()).isFalse();
        assertThrows(RejectedExecutionException.class, () -> pool.submit(NOTHING));
    }

    @Test
    void aFailingTaskDoesNotCostItsThread() {
        jdk.setThreadFactory(new NamedThreadFactory("jdk").uncaughtExceptionHandler((thread, e) -> {}));

        assertThat(keepsItsThreadAfterAFailure(jdk)).isFalse();
        assertThat(keepsItsThreadAfterAFailure(pool)).isTrue();
    }

    @Test
    void anIdleThreadIsUsedBeforeAnotherCoreThreadStarts() throws Exception {
        jdk.setMaximumPoolSize(2);
        jdk.setCorePoolSize(2);
        pool.reconfigure(pool.spec().threads(2, 2).growth(Growth.QUEUE_FIRST));

        for (int i = 0; i < 2; i++) {
            resultOf(jdk.submit(NOTHING));
            pool.execute(NOTHING);
            rig.settle();
        }

        assertThat(jdk.getPoolSize()).isEqualTo(2);
        assertThat(pool.stats().threads()).isEqualTo(1);
    }

    @Test
    void aCancelledDelayedTaskIsReleasedAtOnce() {
        jdkScheduled.schedule(NOTHING, 1, HOURS).cancel(false);
        pool.schedule(NOTHING, 1, HOURS).cancel(false);

        assertThat(jdkScheduled.getQueue()).hasSize(1);
        assertThat(pool.stats().scheduled()).isEqualTo(0);
    }

    @Test
    @EnabledForJreRange(minVersion = 19)
    void closeCancelsADelayedTaskInsteadOfWaitingForIt() throws Exception {
        Future<?> theirs = jdkScheduled.schedule(NOTHING, 5, MILLISECONDS);
        Future<?> ours = pool.schedule(NOTHING, 1, HOURS);

        ExecutorService.class.getMethod("close").invoke(jdkScheduled);
        pool.close();

        assertThat(theirs.isDone() && !theirs.isCancelled()).isTrue();
        assertThat(ours.isCancelled()).isTrue();
    }

    @Test
    void aWorkerThatWaitsForItsOwnPoolGetsItsResult() {
        AtomicReference<Thread> worker = new AtomicReference<>();
        Future<Integer> theirs = jdk.submit(() -> {
            Future<Integer> inner = jdk.submit(() -> 1);
            worker.set(Thread.currentThread());
            return inner.get();
        });
        until(() -> worker.get() != null && Caller.isParked(worker.get()));

        assertThat(theirs.isDone()).isFalse();
        assertThat(resultOf(pool.submit(() -> pool.submit(() -> 1).get()))).isEqualTo(1);
    }

    private void occupyBoth() {
        Hold hold = rig.hold();
        jdk.execute(hold);
        pool.execute(hold);
        hold.awaitEntered(2);
    }

    private static boolean keepsItsThreadAfterAFailure(ExecutorService executor) {
        Thread before = resultOf(executor.submit(Thread::currentThread));
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        executor.execute(() -> {
            started.complete(true);
            throw new IllegalStateException();
        });
        resultOf(started);
        return resultOf(executor.submit(Thread::currentThread)).equals(before);
    }
}
