package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Giving up on a future that others wait for does not take it from them. */
class SharedStageTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final ManualTime time = new ManualTime();
    private final Bobbin bobbin = rig.build(rig.builder().customize(time));
    private final CompletableFuture<String> cached = new CompletableFuture<>();

    /** The ways in which one who waits for a future gives up on it. */
    enum GivingUp {
        CANCEL,
        TIMEOUT,
        SHUTDOWN_NOW,
        MEMBER_OF_A_FAILED_ALL,
        CALL_IN_A_FAILED_ALL,
        CANCEL_A_CALL_THAT_RETURNED_ALL
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void aStageThatNobodyElseWaitsForIsCancelled(GivingUp way) {
        waitFor(cached, way, "only").run();

        assertThat(cached.isCancelled()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void anotherCallThatReturnedTheStageGetsItsValue(GivingUp way) {
        CompletableFuture<String> patient = returning(cached, route(bobbin.pool("patient")));

        waitFor(cached, way, "hasty").run();
        cached.complete("loaded");

        assertThat(patient.getNow(null)).isEqualTo("loaded");
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void aStageChainedOnItGetsItsValue(GivingUp way) {
        Runnable giveUp = waitFor(cached, way, "hasty");
        CompletableFuture<Integer> length = cached.thenApply(String::length);

        giveUp.run();
        cached.complete("loaded");

        assertThat(length.getNow(0)).isEqualTo(6);
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void aThreadThatJoinsItGetsItsValue(GivingUp way) {
        Caller<String> joiner = Caller.start(cached::join).blocked();

        waitFor(cached, way, "hasty").run();
        cached.complete("loaded");

        assertThat(resultOf(joiner)).isEqualTo("loaded");
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void aCallOfAnotherBobbinGetsItsValue(GivingUp way) {
        ThreadPool other = rig.single();
        CompletableFuture<String> patient = route(other).submit(stageCall(() -> cached));
        resultOf(other.submit(NOTHING));

        waitFor(cached, way, "hasty").run();
        cached.complete("loaded");

        assertThat(resultOf(patient)).isEqualTo("loaded");
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void theLastToGiveUpCancelsIt(GivingUp way) {
        Runnable first = waitFor(cached, way, "first");
        Runnable second = waitFor(cached, GivingUp.CANCEL, "second");
        Runnable last = waitFor(cached, GivingUp.CANCEL, "last");

        second.run();
        first.run();
        assertThat(cached.isDone()).isFalse();
        last.run();

        assertThat(cached.isCancelled()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(GivingUp.class)
    void aSharedCallIsInterruptedOnlyWhenTheLastGivesUp(GivingUp way) {
        Hold loading = rig.hold();
        CompletableFuture<String> load = rig.single().submit(loading, "loaded");
        loading.awaitEntered(1);
        Runnable first = waitFor(load, GivingUp.CANCEL, "first");
        Runnable last = waitFor(load, way, "last");

        first.run();
        assertThat(load.isDone()).isFalse();
        last.run();

        assertThat(load.isCancelled()).isTrue();
        loading.awaitInterrupted(1);
    }

    @Test
    void cancellingAFuturesAllItselfLeavesItsMembers() {
        CompletableFuture<String> call = returning(cached, route(bobbin.pool("p")));
        CompletableFuture<String> plain = new CompletableFuture<>();

        Futures.all(List.of(call, plain)).cancel(true);
        cached.complete("loaded");

        assertThat(call.getNow(null)).isEqualTo("loaded");
        assertThat(plain.isDone()).isFalse();
    }

    @Test
    void callersThatGiveUpAtOnceLeaveNobodyWaiting() {
        ThreadPool pool = rig.single();
        for (int round = 0; round < 100; round++) {
            CompletableFuture<String> shared = new CompletableFuture<>();
            Queue<Future<?>> calls = new ConcurrentLinkedQueue<>();
            for (int i = 0; i < 2; i++) {
                calls.add(route(pool).submit(stageCall(() -> shared)));
            }
            resultOf(pool.submit(NOTHING));

            Caller.together(2, () -> calls.remove().cancel(true));

            assertThat(shared.isCancelled()).isTrue();
        }
    }

    /** Starts to wait for a stage, and returns the step that gives up on it. */
    private Runnable waitFor(CompletableFuture<String> stage, GivingUp way, String poolName) {
        ThreadPool pool = bobbin.pool(poolName);
        Route route = route(pool).withTimeout(Duration.ofDays(way == GivingUp.TIMEOUT ? 1 : 100));
        CompletableFuture<String> sibling = new CompletableFuture<>();
        CompletableFuture<?> waiter = switch (way) {
            case CANCEL, TIMEOUT, SHUTDOWN_NOW -> returning(stage, route);
            case MEMBER_OF_A_FAILED_ALL -> Futures.all(List.of(stage, sibling));
            case CALL_IN_A_FAILED_ALL -> Futures.all(List.of(returning(stage, route), sibling));
            case CANCEL_A_CALL_THAT_RETURNED_ALL -> returning(Futures.all(List.of(stage, sibling)), route);
        };
        return () -> {
            switch (way) {
                case CANCEL, CANCEL_A_CALL_THAT_RETURNED_ALL -> waiter.cancel(true);
                case TIMEOUT -> time.advance(Duration.ofDays(1));
                case SHUTDOWN_NOW -> pool.shutdownNow();
                case MEMBER_OF_A_FAILED_ALL, CALL_IN_A_FAILED_ALL -> sibling.completeExceptionally(new IOException());
            }
            assertThat(waiter.isCompletedExceptionally()).isTrue();
        };
    }

    private <T> CompletableFuture<T> returning(CompletableFuture<T> stage, Route route) {
        CompletableFuture<T> call = route.submit(stageCall(() -> stage));
        time.advance(Duration.ZERO);
        return call;
    }
}
