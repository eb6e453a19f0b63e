package dev.bobbin.runtime.guarantees;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A timeout counts from the call, stops the work, and delays no other. */
class TimeoutTest {
    private static final Duration SHORT = Duration.ofMillis(2);

    @RegisterExtension
    final Rig rig = new Rig();

    private final AtomicInteger ran = new AtomicInteger();

    @Test
    void theTimeSpentWaitingCountsAndAnExpiredCallNeverStarts() {
        ManualTime time = new ManualTime();
        ThreadPool pool = rig.pool(rig.builder().customize(time), PoolSpec.single("p"));
        time.advance(Duration.ofHours(1));
        pool.pause();
        CompletableFuture<Integer> future =
                route(pool).withTimeout(Duration.ofSeconds(2)).submit(call(ran::incrementAndGet));

        time.advance(Duration.ofSeconds(2).minusNanos(1));
        assertThat(future.isDone()).isFalse();
        time.advance(Duration.ofNanos(1));
        assertThat(future.isDone()).isTrue();

        assertThat(failureOf(future)).isInstanceOf(TimeoutException.class);
        assertThat(failureOf(future)).hasMessageThat().isEqualTo(METHOD + " did not end within 2s.");
        rig.close();
        assertThat(ran.get()).isEqualTo(0);
        assertThat(pool.stats().timedOut()).isEqualTo(1);
    }

    @Test
    void aRunningBodyIsInterrupted() throws Exception {
        ThreadPool pool = rig.single();

        Hold hold = untilOneExpiresWhileRunning(route(pool));

        hold.awaitInterrupted(1);
        assertThat(resultOf(pool.submit(Thread::interrupted))).isFalse();
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aVoidCallsTimeoutGoesToTheHandler() throws Exception {
        ThreadPool pool = rig.single();
        pool.pause();

        route(pool).withTimeout(SHORT).execute(voidCall(NOTHING));
        until(() -> !rig.failures().isEmpty());
        rig.close();

        assertThat(rig.failures()).hasSize(1);
        assertThat(rig.causes().get(0)).isInstanceOf(TimeoutException.class);
    }

    @Test
    void theTimeoutCoversTheStageThatTheBodyReturned() {
        ManualTime time = new ManualTime();
        ThreadPool pool = rig.pool(rig.builder().customize(time), PoolSpec.single("p"));
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<String> future =
                route(pool).withTimeout(Duration.ofSeconds(1)).submit(stageCall(() -> stage));

        time.advance(Duration.ofSeconds(1));

        assertThat(failureOf(future)).isInstanceOf(TimeoutException.class);
        assertThat(stage.isCancelled()).isTrue();
    }

    @Test
    void aCallOnItsCallerExpiresWithoutAnInterrupt() {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1).policy(Policy.CALLER_RUNS));
        rig.occupy(pool);

        CompletableFuture<?> future = route(pool)
                .withTimeout(SHORT)
                .submit(voidCall(() -> until(() -> pool.stats().timedOut() == 1)));

        assertThat(Thread.interrupted()).isFalse();
        assertThat(failureOf(future)).isInstanceOf(TimeoutException.class);
    }

    @Test
    void callbacksThatBlockDelayNoOtherTimeoutAndNoScheduledTask() {
        Bobbin bobbin = rig.bobbin();
        ThreadPool paused = bobbin.pool("cpu");
        paused.pause();
        Route route = route(paused).withTimeout(SHORT);
        Hold slow = rig.hold();
        for (int i = 0; i < 8; i++) {
            // A callback runs on the thread that chains it if the call has expired by then, so that is not this one.
            Caller.start(() ->
                    CompletableFuture.allOf(route.submit(voidCall(NOTHING))).whenComplete((value, e) -> slow.run()));
        }

        slow.awaitEntered(8);

        assertThat(failureOf(route.submit(voidCall(NOTHING)))).isInstanceOf(TimeoutException.class);
        assertThat(resultOf(bobbin.pool("io").schedule(() -> 1, 1, MILLISECONDS)))
                .isEqualTo(1);
        slow.threads().forEach(thread -> assertThat(thread.getName()).doesNotContain("timer"));
    }

    @Test
    void theTimerThreadDoesNotCallAUsersThreadFactory() {
        List<String> askers = new CopyOnWriteArrayList<>();
        ThreadPool pool = rig.pool(PoolSpec.single("p").threadFactory(task -> {
            askers.add(Thread.currentThread().getName());
            return new Thread(task);
        }));

        resultOf(pool.schedule(NOTHING, 5, MILLISECONDS));

        assertThat(askers).hasSize(1);
        assertThat(askers.get(0)).doesNotContain("timer");
    }

    @Test
    void aCallThatEndsInTimeLeavesNothingInTheTimer() throws Exception {
        ThreadPool pool = rig.single();
        Route route = route(pool).withTimeout(Duration.ofDays(365_000));

        Reference<Object> result = new WeakReference<>(resultOf(route.submit(call(Object::new))));
        rig.settle();

        untilCollected(result);
        assertThat(pool.stats().timedOut()).isEqualTo(0);
    }

    @Test
    void callsThatRaceWithTheirTimeoutsEndOneWayOrTheOther() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        List<CompletableFuture<Boolean>> inTime = new ArrayList<>();

        for (int i = 0; i < 3_000; i++) {
            Route route = route(pool).withTimeout(Duration.ofNanos(1 + i % 200 * 1_000L));
            inTime.add(route.submit(call(ran::incrementAndGet), i % 7).handle((value, e) -> e == null));
        }

        long succeeded = resultOf(Futures.all(inTime)).stream().filter(ok -> ok).count();
        rig.settle();
        assertThat(pool.stats().succeeded()).isEqualTo(succeeded);
        assertThat(pool.stats().timedOut()).isEqualTo(3_000 - succeeded);
    }

    /** On a slow machine a short timeout passes before the body starts, so it is doubled until the body does. */
    private Hold untilOneExpiresWhileRunning(Route route) throws InterruptedException {
        for (Duration timeout = SHORT; ; timeout = timeout.multipliedBy(2)) {
            Hold hold = rig.hold();
            assertThat(failureOf(route.withTimeout(timeout).submit(voidCall(hold))))
                    .isInstanceOf(TimeoutException.class);
            rig.settle();
            if (!hold.threads().isEmpty()) {
                return hold;
            }
        }
    }
}
