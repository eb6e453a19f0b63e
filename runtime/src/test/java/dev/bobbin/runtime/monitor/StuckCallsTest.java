package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.bobbin.Policy;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.BatchOptions;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which waits raise an alarm, and what it says. */
class StuckCallsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<Alarm> heard = new CopyOnWriteArrayList<>();
    private final Bobbin bobbin = rig.build(rig.builder()
            .drainTimeout(Duration.ZERO)
            .pool(PoolSpec.fixed("p", 2).stallAlarm(ofMillis(200)))
            .pool(PoolSpec.single("control").stallAlarm(ofMillis(600)))
            .listener(new PoolListener() {
                @Override
                public void onAlarm(Alarm alarm) {
                    heard.add(alarm);
                }
            }));
    private final ThreadPool pool = bobbin.pool("p");

    private Alarm alarmWhileOtherKeysFlow() {
        until(() -> resultOf(route(pool).submit(call(() -> true), "flowing")) && !heard.isEmpty());
        assertThat(heard.get(0).kind()).isEqualTo(Alarm.Kind.STALL);
        return heard.get(0);
    }

    /** Lets time pass until a call that is stuck for certain, with a longer threshold, has raised its alarm. */
    private void assertNoAlarm() {
        route(bobbin.pool("control")).submit(stageCall(CompletableFuture::new));
        until(() -> !heard.isEmpty());
        assertThat(heard.get(0).pool()).isEqualTo("control");
    }

    private CompletableFuture<Object> backOff() {
        CompletableFuture<Object> later = new CompletableFuture<>();
        pool.schedule(() -> later.complete(null), 5, TimeUnit.MINUTES);
        return later;
    }

    @Test
    void aStuckStageRaisesOneThatNamesItsKeyUntilItIsCancelled() {
        CompletableFuture<?> stuck = route(pool).submit(stageCall(CompletableFuture::new), "secret");
        route(pool).execute(voidCall(NOTHING), "secret");

        Alarm alarm = alarmWhileOtherKeysFlow();
        assertThat(alarm.message())
                .contains(METHOD + " is waiting for the stage that it returned, and other calls wait for its"
                        + " @OrderedBy key (\"#");
        assertThat(alarm.message()).doesNotContain("secret");
        assertThat(bobbin.snapshot().alarms()).containsExactly(alarm);

        stuck.cancel(true);
        until(() -> heard.size() == 2);
        assertThat(heard.get(1).recovered()).isTrue();
        assertThat(bobbin.snapshot().alarms()).isEmpty();
    }

    @Test
    void aStuckStageRaisesOneWithNothingBehindIt() {
        route(pool).submit(stageCall(CompletableFuture::new));
        assertThat(alarmWhileOtherKeysFlow().message()).contains("the stage that it returned. ");
    }

    @Test
    void aCallThatWasCancelledAndKeepsItsKeyRaisesOne() {
        CompletableFuture<?> holder =
                route(pool).submit(stageCall(() -> new CompletableFuture<>().minimalCompletionStage()), "other");
        route(pool).execute(voidCall(NOTHING), "other");
        until(() -> pool.stats().active() == 0 && pool.stats().queued() == 1);
        holder.cancel(true);

        assertThat(alarmWhileOtherKeysFlow().message()).contains("@OrderedBy key");
    }

    @Test
    void aBodyThatKeepsItsKeyRaisesOneWithItsStack() {
        Hold hold = rig.hold();
        route(pool).execute(voidCall(hold), "key");
        route(pool).execute(voidCall(NOTHING), "key");

        Alarm alarm = alarmWhileOtherKeysFlow();
        assertThat(alarm.message()).contains(METHOD + " is running on thread \"bobbin-p-");
        assertThat(alarm.stack().toString()).contains("Hold.run");
    }

    @Test
    void aBodyThatKeepsItsLimitRaisesOne() {
        Route limited = route(pool).with(method -> method.limit(new LimitOptions().concurrent(1)));
        limited.execute(voidCall(rig.hold()));
        limited.execute(voidCall(NOTHING));

        assertThat(alarmWhileOtherKeysFlow().message()).contains("other calls wait for its @Limit");
    }

    @Test
    void aBatchThatDoesNotEndRaisesOne() {
        Hold hold = rig.hold();
        var batched = new RouteBuilder(pool, "", "Users", "save")
                .batched(new BatchOptions())
                .to(
                        new Dispatcher() {
                            @Override
                            protected Object run(int id, long m, long n, Object a, Object b, Object c) {
                                return hold.then(null);
                            }
                        },
                        0);
        batched.execute(0, "first");
        hold.awaitEntered(1);
        batched.execute(0, "second");

        assertThat(alarmWhileOtherKeysFlow().message()).contains("other calls wait for its batch");
    }

    @Test
    void aKeyWhoseStageIsACallThatHangsRaisesOne() {
        Route http = Route.of(bobbin.pool("io"), "Http.post", Policy.POOL_DEFAULT);
        route(pool).submit(stageCall(() -> http.submit(voidCall(rig.hold()))), "key");
        route(pool).execute(voidCall(NOTHING), "key");

        assertThat(alarmWhileOtherKeysFlow().message()).contains("that it returned, which waits for Http.post");
    }

    @Test
    void oneMethodsAlarmHidesNoOthers() {
        Route.of(pool, "Feed.subscribe", Policy.POOL_DEFAULT).submit(stageCall(CompletableFuture::new));
        alarmWhileOtherKeysFlow();
        route(pool).submit(stageCall(CompletableFuture::new));

        until(() -> heard.size() == 2);
        assertThat(heard.get(1).tasks()).containsExactly(METHOD);
    }

    @Test
    void aBacklogBehindARateHidesNothing() {
        Route paced = Route.of(bobbin.pool("io"), "Api.send", Policy.POOL_DEFAULT)
                .with(method -> method.limit(new LimitOptions().rate("1/h")));
        Route outer = Route.of(pool, "Hooks.forward", Policy.POOL_DEFAULT);
        for (int i = 0; i < 5_000; i++) {
            outer.submit(stageCall(() -> paced.submit(voidCall(NOTHING))));
        }
        route(pool).submit(stageCall(CompletableFuture::new));

        assertThat(alarmWhileOtherKeysFlow().tasks()).containsExactly(METHOD);
    }

    @Test
    void aTimerThatWasCancelledExcusesNothing() {
        route(pool).submit(stageCall(() -> {
            pool.schedule(NOTHING, 1, TimeUnit.HOURS).cancel(false);
            return new CompletableFuture<>();
        }));
        assertThat(alarmWhileOtherKeysFlow().tasks()).containsExactly(METHOD);
    }

    @Test
    void aBodyThatWaitsForAScheduledTaskRaisesNone() {
        route(pool).submit(call(pool.schedule(() -> 1, 5, TimeUnit.MINUTES)::get), "key");
        route(pool).execute(voidCall(NOTHING), "key");
        assertNoAlarm();
    }

    @Test
    void aLongBodyThatHoldsUpNobodyRaisesNone() {
        route(pool).execute(voidCall(rig.hold()), "key");
        assertNoAlarm();
    }

    @Test
    void aStageThatWaitsForAnotherCallRaisesNone() {
        Hold hold = rig.hold();
        route(pool)
                .submit(stageCall(
                        () -> bobbin.pool("io").submit(() -> hold.then(1)).thenApply(one -> one)));
        assertNoAlarm();
    }

    @Test
    void aBackOffOnATimerRaisesNone() {
        route(pool).submit(stageCall(this::backOff), "key");
        route(pool).execute(voidCall(NOTHING), "key");
        assertNoAlarm();
    }

    @Test
    void aBackOffThatAnEarlierTimerHasSetRaisesNone() {
        route(pool).submit(stageCall(() -> {
            CompletableFuture<Object> result = new CompletableFuture<>();
            pool.schedule(() -> backOff().thenAccept(result::complete), 1, TimeUnit.MILLISECONDS);
            return result;
        }));
        assertNoAlarm();
    }

    @Test
    void aBackOffInAStageRaisesNone() {
        route(pool).submit(stageCall(() -> pool.submit(NOTHING).thenComposeAsync(first -> backOff(), pool)));
        assertNoAlarm();
    }

    @Test
    void aBackOffInAStageThatAnotherLibrarysThreadRunsRaisesNone() {
        CompletableFuture<Object> answer = new CompletableFuture<>();
        CompletableFuture<Object> attempt = route(bobbin.pool("io")).submit(stageCall(() -> answer));
        route(pool).submit(stageCall(() -> attempt.exceptionallyCompose(failure -> backOff())));
        until(() -> answer.getNumberOfDependents() > 0 && attempt.getNumberOfDependents() > 0);

        answer.completeExceptionally(new IllegalStateException());

        assertNoAlarm();
    }

    @Test
    void aStageOnADelayedExecutorRaisesNone() {
        Executor later = CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES, task -> {});
        route(pool).submit(stageCall(() -> pool.submit(NOTHING).thenRunAsync(NOTHING, later)));
        assertNoAlarm();
    }

    @Test
    void aStageThatAnotherExecutorNeverRunsRaisesOne() {
        route(pool).submit(stageCall(() -> pool.submit(NOTHING).thenRunAsync(NOTHING, task -> {})));
        assertThat(alarmWhileOtherKeysFlow().tasks()).containsExactly(METHOD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"retry", "rate", "batch"})
    void allOfCallsThatWaitForTimeRaisesNone(String guard) {
        RouteBuilder method = new RouteBuilder(bobbin.pool("io"), "", "Api", "send");
        var failing = (switch (guard) {
                    case "retry" -> method.retry(new RetryOptions().delay(ofMinutes(5)));
                    case "rate" -> method.limit(new LimitOptions().rate("1/h"));
                    default -> method.batched(new BatchOptions().maxDelay(ofMinutes(5)));
                })
                .to(
                        new Dispatcher() {
                            @Override
                            protected Object run(int id, long m, long n, Object a, Object b, Object c) {
                                throw new IllegalStateException();
                            }
                        },
                        0);
        route(pool)
                .submit(
                        stageCall(() -> CompletableFuture.allOf(failing.submit(0, "a"), failing.submit(0, "b"))),
                        "key");
        route(pool).execute(voidCall(NOTHING), "key");
        assertNoAlarm();
    }

    @Test
    void aCallThatHangsOrHasNoFutureExcusesNothing() {
        Route retried = Route.of(bobbin.pool("io"), "Api.send", Policy.POOL_DEFAULT)
                .with(method -> method.retry(new RetryOptions().delay(ofMinutes(5))));
        route(pool).submit(stageCall(() -> {
            retried.execute(voidCall(throwing(new IllegalStateException())));
            return CompletableFuture.allOf(retried.submit(voidCall(rig.hold())));
        }));
        assertThat(alarmWhileOtherKeysFlow().message()).doesNotContain("Api.send");
    }

    @Test
    void aBackOffThatBobbinCannotSeeRaisesOneThatSaysSo() {
        Executor later = CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES, task -> {});
        route(pool).submit(stageCall(() -> CompletableFuture.runAsync(NOTHING, later)));

        String message = alarmWhileOtherKeysFlow().message();
        assertThat(message).contains("may have a stuck call");
        assertThat(message).contains("Bobbin cannot see what completes that stage");
    }

    @Test
    void aTimerThatHasFiredExcusesNothing() {
        route(pool).submit(stageCall(() -> {
            pool.schedule(NOTHING, 1, TimeUnit.MILLISECONDS);
            return new CompletableFuture<>();
        }));
        route(pool).submit(stageCall(this::backOff));
        assertThat(alarmWhileOtherKeysFlow().tasks()).containsExactly(METHOD);
    }

    @Test
    void workersThatJoinARetryRaiseNone() {
        Route retried = route(bobbin.pool("io")).with(method -> method.retry(new RetryOptions().delay(ofMinutes(5))));
        CompletableFuture<?> waiting = retried.submit(voidCall(throwing(new IllegalStateException())));
        until(() -> bobbin.methodStats().get(0).waitingForRetry() == 1);
        for (int i = 0; i < 6; i++) {
            route(pool).submit(call(waiting::get), i % 3);
        }
        assertNoAlarm();
    }
}
