package dev.bobbin.runtime.monitor;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.stageCall;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import dev.bobbin.runtime.rig.Samplers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real pools, watched by alarms whose time the test moves. */
class AlarmsTest {
    private static final PoolSpec SINGLE = PoolSpec.single("p");
    private static final PoolSpec IMPATIENT = PoolSpec.fixed("p", 2).slowTaskAlarm(Duration.ofSeconds(5));

    @RegisterExtension
    final Rig rig = new Rig();

    private final List<Alarm> heard = new ArrayList<>();
    private Alarms alarms;

    /** About to overflow, as {@code System.nanoTime} may be. */
    private long now = Long.MAX_VALUE - 3_000_000_000L;

    @Test
    void aQueueAboveItsThresholdIsReportedOnceAndRecovers() throws Exception {
        ThreadPool pool = watch(SINGLE.queueAlarm(2));
        pool.pause();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        pass(5);
        assertThat(heard).isEmpty();

        pool.execute(NOTHING);
        pass(60);
        assertThat(events()).containsExactly("QUEUE");
        assertThat(heard.get(0).message()).startsWith("Pool \"p\" has 3 waiting tasks, more than its queueAlarm of 2");

        pool.resume();
        rig.settle();
        pass(2);
        assertThat(events()).containsExactly("QUEUE", "QUEUE over").inOrder();
    }

    @Test
    void turningAnAlarmOffEndsIt() {
        ThreadPool pool = watch(SINGLE.queueAlarm(1));
        pool.pause();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        pass(1);
        pool.reconfigure(pool.spec().queueAlarm(0));
        pass(2);
        assertThat(events()).containsExactly("QUEUE", "QUEUE over").inOrder();
    }

    @Test
    void rejectionsThatFlickerAreOneAlarm() {
        ThreadPool pool = fullPool();
        for (int i = 0; i < 100; i++) {
            reject(pool);
            pass(0.5);
        }
        assertThat(events()).containsExactly("REFUSALS");
        pass(1);
        assertThat(events()).containsExactly("REFUSALS", "REFUSALS over").inOrder();
    }

    @Test
    void troubleThatKeepsComingBackIsReportedEveryTenSecondsWithACount() {
        ThreadPool pool = fullPool();
        for (int i = 0; i < 6; i++) {
            reject(pool);
            pass(2);
        }
        assertThat(events())
                .containsExactly("REFUSALS", "REFUSALS over", "REFUSALS", "REFUSALS over")
                .inOrder();
        assertThat(heard.get(2).message()).endsWith("since the last alarm: 4.");
    }

    @Test
    void troubleThatWasHeldBackIsReportedIfItLasts() {
        ThreadPool pool = fullPool();
        reject(pool);
        pass(2);
        for (int i = 0; i < 20; i++) {
            reject(pool);
            pass(0.5);
        }
        assertThat(events())
                .containsExactly("REFUSALS", "REFUSALS over", "REFUSALS")
                .inOrder();
    }

    @Test
    void rejectionsAfterShutdownRaiseNoAlarm() {
        ThreadPool pool = watch(SINGLE);
        pool.shutdown();
        reject(pool);
        pass(2);
        assertThat(heard).isEmpty();
    }

    @Test
    void aSlowTaskIsReportedWithItsMethodAndStack() throws Exception {
        ThreadPool pool = watch(IMPATIENT);
        Hold hold = rig.occupy(pool);
        pass(5);
        assertThat(heard).isEmpty();

        pass(60);
        assertThat(events()).containsExactly("SLOW_TASK");
        assertThat(heard.get(0).tasks()).containsExactly(METHOD);
        assertThat(heard.get(0).stack().toString()).contains("Hold.run");
        assertThat(rig.log().text())
                .containsMatch("(?s)running Invoices.render on thread \"bobbin-p-.*\tat .*Hold.run");

        hold.release();
        rig.settle();
        pass(2);
        assertThat(events()).containsExactly("SLOW_TASK", "SLOW_TASK over").inOrder();
        assertThat(heard.get(1).tasks()).containsExactly(METHOD);
    }

    @Test
    void oneSlowMethodHidesNoOther() {
        ThreadPool pool = watch(IMPATIENT);
        Hold hold = rig.hold();
        route(pool).execute(voidCall(hold));
        hold.awaitEntered(1);
        pass(6);
        Route.of(pool, "Mailer.send", Policy.ABORT).execute(voidCall(hold));
        hold.awaitEntered(2);
        pass(6);
        assertThat(heard.stream().map(Alarm::tasks).toList())
                .containsExactly(List.of(METHOD), List.of("Mailer.send"))
                .inOrder();
    }

    @Test
    void manyShortRunsOfOneRunnableAreNeitherSlowNorAStall() {
        ThreadPool pool = watch(IMPATIENT.threads(1, 1));
        Semaphore started = new Semaphore(0);
        Semaphore mayEnd = new Semaphore(0);
        Runnable step = () -> {
            started.release();
            mayEnd.acquireUninterruptibly();
        };
        for (int i = 0; i < 10; i++) {
            pool.execute(step);
        }
        for (int i = 0; i < 10; i++) {
            started.acquireUninterruptibly();
            pass(4);
            mayEnd.release();
        }
        assertThat(heard).isEmpty();
    }

    @Test
    void aTaskStaysSlowWhileItRunsOthersInsideItself() {
        ThreadPool pool = watch(IMPATIENT.threads(1, 1));
        Hold first = rig.hold();
        Hold second = rig.hold();
        route(pool).execute(call(() -> {
            pool.submit(first).join();
            return pool.submit(second).join();
        }));
        first.awaitEntered(1);
        pass(3);
        first.release();
        second.awaitEntered(1);
        pass(3);
        assertThat(events()).containsExactly("SLOW_TASK");
        assertThat(heard.get(0).tasks()).containsExactly(METHOD);
    }

    @Test
    void aDeadlockOnAllOfIsReportedOnceAfterTenSecondsWithTaskNames() throws Exception {
        ThreadPool pool = watch(SINGLE);
        Route inner = Route.of(pool, "Pages.draw", Policy.ABORT);
        route(pool)
                .execute(call(() ->
                        CompletableFuture.allOf(inner.submit(voidCall(NOTHING))).join()));
        until(() -> pool.stats().submitted() == 2
                && Caller.isParked(Samplers.of(pool).workers().started().get(0).thread()));
        pass(10);
        assertThat(heard).isEmpty();

        pass(120);
        assertThat(events()).containsExactly("STALL");
        assertThat(heard.get(0).tasks()).containsExactly(METHOD, "Pages.draw").inOrder();
        assertThat(heard.get(0).message()).contains("Running: [Invoices.render]. Waiting: [Pages.draw]");
        assertThat(heard.get(0).stack().toString()).contains("CompletableFuture.join");

        pool.reconfigure(pool.spec().threads(2, 2));
        rig.settle();
        pass(2);
        assertThat(events()).containsExactly("STALL", "STALL over").inOrder();
    }

    @Test
    void callsThatRunOnTheirCallersDoNotHideAStall() {
        ThreadPool pool = watch(SINGLE.queueCapacity(1).policy(Policy.CALLER_RUNS));
        rig.occupy(pool);
        pool.execute(NOTHING);
        for (int i = 0; i < 8; i++) {
            pool.execute(() -> pass(1));
            pass(1);
        }
        assertThat(events()).containsExactly("STALL");
    }

    @Test
    void theTimeOfABackOffDoesNotCountAgainstWhatFollowsIt() {
        ThreadPool pool = watch(SINGLE);
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletableFuture<Future<?>> timer = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> {
            timer.complete(pool.schedule(() -> {}, 1, TimeUnit.HOURS));
            return stage;
        }));
        // The one worker gets to this when the call has left its body for its stage.
        resultOf(pool.submit(NOTHING));
        pass(60);
        timer.join().cancel(false);
        pass(9);
        assertThat(heard).isEmpty();

        pass(8);
        assertThat(events()).containsExactly("STALL");
        stage.complete("");
    }

    @Test
    void aKeyThatIsNeverReleasedIsAStall() {
        ThreadPool pool = watch(SINGLE);
        CompletableFuture<String> stage = new CompletableFuture<>();
        route(pool).submit(stageCall(() -> stage), "key");
        CompletableFuture<Integer> next = route(pool).submit(call(() -> 7), "key");
        // The one worker gets to this when the call has left its body for its stage.
        resultOf(pool.submit(NOTHING));
        pass(11);
        assertThat(events()).containsExactly("STALL");
        assertThat(heard.get(0).message()).contains("@OrderedBy key");

        stage.complete("");
        assertThat(resultOf(next)).isEqualTo(7);
    }

    @Test
    void aLongTaskWithNoneWaitingIsNoStall() {
        rig.occupy(watch(SINGLE));
        pass(60);
        assertThat(heard).isEmpty();
    }

    @Test
    void timeSpentPausedDoesNotCountTowardsAStall() {
        ThreadPool pool = watch(SINGLE);
        rig.occupy(pool);
        pool.pause();
        pool.execute(NOTHING);
        pass(60);
        pool.resume();
        pass(10);
        assertThat(heard).isEmpty();
        pass(1);
        assertThat(events()).containsExactly("STALL");
    }

    private ThreadPool watch(PoolSpec spec) {
        ThreadPool pool = rig.pool(spec);
        alarms = new Alarms(Samplers.of(pool), new Log(), heard::add);
        return pool;
    }

    private ThreadPool fullPool() {
        ThreadPool pool = watch(SINGLE.queueCapacity(0));
        rig.occupy(pool);
        return pool;
    }

    private static void reject(ThreadPool pool) {
        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
    }

    private void pass(double seconds) {
        for (long ticks = Math.round(seconds * 10); ticks > 0; ticks--) {
            now += 100_000_000;
            alarms.tick(now);
        }
    }

    private List<String> events() {
        return heard.stream()
                .map(alarm -> alarm.kind() + (alarm.recovered() ? " over" : ""))
                .toList();
    }
}
