package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.futureCall;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cancelling stops the work, and only that work. */
class CancellationTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final AtomicInteger ran = new AtomicInteger();

    @Test
    void cancellingWithAnInterruptStopsARunningBody() throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<?> future = route(pool).submit(voidCall(hold));
        hold.awaitEntered(1);

        assertThat(future.cancel(true)).isTrue();

        assertThrows(CancellationException.class, future::join);
        rig.settle();
        assertThat(hold.interrupts()).isEqualTo(1);
        assertThat(pool.stats().cancelled()).isEqualTo(1);
    }

    @Test
    void whatAnInterruptedBodyThrowsIsNotReported() throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<?> future = pool.submit(() -> {
            hold.run();
            throw new InterruptedException();
        });
        hold.awaitEntered(1);

        future.cancel(true);
        rig.settle();
        rig.close();

        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void cancellingWithoutAnInterruptLetsTheBodyEnd() throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        AtomicBoolean interrupted = new AtomicBoolean(true);
        CompletableFuture<?> future = pool.submit(() -> {
            hold.run();
            interrupted.set(Thread.interrupted());
        });
        hold.awaitEntered(1);

        assertThat(future.cancel(false)).isTrue();
        hold.release();
        rig.settle();

        assertThat(interrupted.get()).isFalse();
        assertThat(future.isCancelled()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTaskCancelledWhileWaitingNeverStarts(boolean interrupt) throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.occupy(pool);

        assertThat(pool.submit(ran::incrementAndGet).cancel(interrupt)).isTrue();
        hold.release();
        rig.settle();

        assertThat(ran.get()).isEqualTo(0);
        assertThat(hold.interrupts()).isEqualTo(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyCancellingWithAnInterruptCancelsTheStageThatTheBodyReturned(boolean interrupt) {
        ThreadPool pool = rig.single();
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(pool).submit(stageCall(() -> stage));
        resultOf(pool.submit(NOTHING));

        future.cancel(interrupt);

        assertThat(stage.isCancelled()).isEqualTo(interrupt);
    }

    @Test
    void aStageReturnedAfterTheCancellationIsCancelledToo() {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future = route(pool).submit(stageCall(() -> hold.then(stage)));
        hold.awaitEntered(1);

        future.cancel(true);

        until(stage::isCancelled);
    }

    @Test
    void cancellingReachesTheCallThatTheBodyReturned() {
        Bobbin bobbin = rig.bobbin();
        Hold inner = rig.hold();
        CompletableFuture<String> outer = route(bobbin.pool("cpu"))
                .submit(stageCall(() -> bobbin.pool("io").submit(inner, "inner")));
        inner.awaitEntered(1);

        outer.cancel(true);

        inner.awaitInterrupted(1);
    }

    @Test
    void cancellingReachesAPlainFutureThatTheWorkerWaitsFor() {
        ThreadPool pool = rig.single();
        FutureTask<String> plain = new FutureTask<>(() -> "never");
        CompletableFuture<String> future = route(pool).submit(futureCall(() -> {
            ran.incrementAndGet();
            return plain;
        }));
        until(() -> ran.get() == 1);

        future.cancel(true);

        until(plain::isCancelled);
    }

    @Test
    void noInterruptReachesALaterTask() throws Exception {
        ThreadPool pool = rig.single();
        for (int i = 0; i < 3_000; i++) {
            int spins = i % 64;
            CompletableFuture<?> cancelled = pool.submit(() -> spin(spins));
            CompletableFuture<Boolean> later = pool.submit(() -> {
                spin(64);
                return Thread.currentThread().isInterrupted();
            });
            spin(i % 97);
            cancelled.cancel(true);

            assertThat(later.get()).isFalse();
        }
    }

    @Test
    void aFlagThatABodyLeavesSetDoesNotReachTheNextTask() {
        ThreadPool pool = rig.single();
        pool.pause();
        pool.execute(() -> Thread.currentThread().interrupt());
        CompletableFuture<Boolean> later = pool.submit(Thread::interrupted);

        pool.resume();

        assertThat(resultOf(later)).isFalse();
    }

    static Stream<Named<Consumer<CompletableFuture<Integer>>>> completions() {
        return Stream.of(
                named("complete", future -> future.complete(-1)),
                named("completeExceptionally", future -> future.completeExceptionally(new IOException())),
                named("completeAsync", future -> future.completeAsync(() -> -1, Runnable::run)),
                named("completeOnTimeout", future -> future.completeOnTimeout(-1, 1, MILLISECONDS)),
                named("orTimeout", future -> future.orTimeout(1, MILLISECONDS)),
                named("obtrudeValue", future -> future.obtrudeValue(-1)),
                named("obtrudeException", future -> future.obtrudeException(new IOException())));
    }

    @ParameterizedTest
    @MethodSource("completions")
    void completingFromOutsideActsAsACancellationWithoutAnInterrupt(Consumer<CompletableFuture<Integer>> completion)
            throws Exception {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<Integer> running = pool.submit(hold, 1);
        CompletableFuture<Integer> waiting = pool.submit(ran::incrementAndGet);
        hold.awaitEntered(1);

        completion.accept(waiting);
        completion.accept(running);
        untilDone(waiting);
        untilDone(running);

        assertThat(pool.stats().queued()).isEqualTo(0);
        hold.release();
        rig.settle();
        assertThat(ran.get()).isEqualTo(0);
        assertThat(hold.interrupts()).isEqualTo(0);
        assertThat(running.exceptionally(e -> -1).join()).isEqualTo(-1);
        assertThat(pool.stats().cancelled()).isEqualTo(2);
    }

    @Test
    void cancellingADerivedStageDoesNotCancelTheCall() {
        ThreadPool pool = rig.single();
        Hold hold = rig.hold();
        CompletableFuture<Integer> future = pool.submit(hold, 1);
        hold.awaitEntered(1);

        future.thenApply(n -> n + 1).cancel(true);
        future.copy().cancel(true);
        hold.release();

        assertThat(resultOf(future)).isEqualTo(1);
        assertThat(hold.interrupts()).isEqualTo(0);
    }

    @Test
    void aCancellationOrRejectionThatABodyThrowsIsAnOrdinaryFailure() throws Exception {
        ThreadPool pool = rig.single();
        List<RuntimeException> thrown = List.of(new CancellationException(), new RejectedExecutionException());

        for (RuntimeException exception : thrown) {
            CompletableFuture<?> future = pool.submit(throwing(exception));
            assertThat(failureOf(future)).isSameInstanceAs(exception);
            assertThat(future.isCancelled()).isFalse();
            pool.execute(throwing(exception));
        }
        rig.settle();

        assertThat(rig.causes()).containsExactlyElementsIn(thrown);
        assertThat(pool.stats().failed()).isEqualTo(4);
    }

    @Test
    void cancellingAFinishedTaskChangesNothing() {
        ThreadPool pool = rig.single();
        CompletableFuture<Integer> future = pool.submit(() -> 1);
        resultOf(future);

        assertThat(future.cancel(true)).isFalse();
        assertThat(future.complete(2)).isFalse();

        assertThat(future.join()).isEqualTo(1);
        assertThat(pool.stats().cancelled()).isEqualTo(0);
    }

    private static void spin(int times) {
        for (int i = 0; i < times; i++) {
            Thread.onSpinWait();
        }
    }
}
