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
import static org.junit.jupiter.api.Named.named;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** While closing drains, accepted work has all that it needs to finish, and nothing else can prolong the drain. */
class DrainTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Bobbin bobbin =
            rig.build(rig.builder().drainTimeout(Duration.ofDays(1)).pool(PoolSpec.fixed("p", 2)));
    private final ThreadPool pool = bobbin.pool("p");
    private final ThreadPool io = bobbin.pool("io");
    private final List<String> ran = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimerThatAnAcceptedCallWaitsForFiresAndItsKeyKeepsItsOrder(boolean onlyThePool) {
        CompletableFuture<String> timer = afterATimer(pool, 200);
        route(pool).execute(stageCall(() -> timer.thenRun(() -> ran.add("event 1"))), "key");
        route(pool).execute(voidCall(() -> ran.add("event 2")), "key");

        resultOf(Caller.run(onlyThePool ? pool::close : bobbin::close));

        assertThat(ran).containsExactly("event 1", "event 2").inOrder();
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void acceptedWorkMaySetTimersAndCallAnyPool() {
        Hold hold = rig.hold();
        CompletableFuture<String> retried = route(pool)
                .submit(stageCall(() -> afterATimer(hold.then(io), 1)
                        .thenCompose(first -> afterATimer(pool, 1))
                        .thenCompose(second -> bobbin.pool("cpu").submit(() -> "third try"))));
        Caller<?> closer = startClosing();

        hold.release();
        resultOf(closer);

        assertThat(retried.getNow(null)).isEqualTo("third try");
    }

    @Test
    void anAnswerFromAForeignThreadMayContinueOnAPool() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        CompletableFuture<Integer> call =
                route(pool).submit(stageCall(() -> answer.thenApplyAsync(String::length, io)));
        until(() -> answer.getNumberOfDependents() > 0);
        Caller<?> closer = startClosing();

        answer.complete("200 OK");
        resultOf(closer);

        assertThat(call.getNow(0)).isEqualTo(6);
    }

    @Test
    void whileEarlierWorkRemainsEverythingIsAcceptedFromAnyThread() {
        Hold hold = rig.occupy(pool);
        Caller<?> closer = startClosing();

        assertThat(resultOf(io.submit(() -> 1))).isEqualTo(1);
        assertThat(resultOf(route(io).submit(call(() -> 2), "key"))).isEqualTo(2);
        assertThat(resultOf(io.schedule(() -> 3, 1, MILLISECONDS))).isEqualTo(3);
        assertThat(failureOf(route(pool).withTimeout(Duration.ofMillis(1)).submit(voidCall(NOTHING))))
                .isInstanceOf(TimeoutException.class);
        bobbin.pools().forEach(each -> assertThat(each.isShutdown()).isFalse());

        hold.release();
        resultOf(closer);
        assertThrows(RejectedExecutionException.class, () -> io.execute(NOTHING));
    }

    @Test
    void workThatEarlierWorkStartsCountsAsEarlierWork() {
        Hold parent = rig.hold();
        Hold child = rig.hold();
        Future<?> first = pool.submit(() -> io.execute(parent.then(child)));
        Caller<?> closer = startClosing();

        parent.release();
        resultOf(first);
        child.awaitEntered(1);

        for (int i = 0; i < 200; i++) {
            assertThat(resultOf(pool.submit(NOTHING, i))).isEqualTo(i);
        }
        child.release();
        resultOf(closer);
    }

    @Test
    void afterTheEarlierWorkOutsidersAreRejectedWhileTheCallsAcceptedMeanwhileFinish() {
        Hold earlier = rig.occupy(pool);
        Caller<?> closer = startClosing();
        Hold later = rig.hold();
        CompletableFuture<String> meanwhile = route(io).submit(stageCall(() -> afterATimer(later.then(pool), 1)));

        earlier.release();
        until(() -> !accepts(NOTHING));

        assertThat(closer.isDone()).isFalse();
        later.release();
        resultOf(closer);
        assertThat(meanwhile.getNow(null)).isEqualTo("fired");
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void aProducerThatNeverLetsThePoolsGoIdleDoesNotProlongTheDrain() {
        Queue<Hold> running = new ArrayDeque<>(List.of(rig.hold()));
        io.execute(running.element());
        Caller<?> closer = startClosing();

        // A call may end only once the next has been sent.
        until(() -> {
            Hold next = rig.hold();
            running.add(next);
            boolean accepted = accepts(next);
            running.remove().release();
            return !accepted;
        });

        resultOf(closer);
        assertThat(io.stats().rejected()).isEqualTo(1);
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void periodicWorkStopsAtOnceAndOtherTimersOnlyAtTheEnd() {
        Hold hold = rig.occupy(pool);
        Future<?> before = io.schedule(NOTHING, 1, HOURS);
        Route.job(io, "Job.run", Duration.ofHours(1), Duration.ofHours(1), () -> null)
                .start();

        Caller<?> closer = startClosing();
        Future<?> meanwhile = io.schedule(NOTHING, 1, HOURS);

        until(() -> io.stats().scheduled() == 2);
        assertThat(before.isDone() || meanwhile.isDone()).isFalse();
        hold.release();
        resultOf(closer);
        assertThat(before.isCancelled() && meanwhile.isCancelled()).isTrue();
    }

    @Test
    void aCallThatATimerMakesDuringTheDrainGetsTheTimerThatItWaitsFor() {
        Hold earlier = rig.occupy(pool);
        Caller<?> closer = startClosing();
        Future<?> far = io.schedule(NOTHING, 1, HOURS);
        CompletableFuture<CompletableFuture<String>> backingOff = new CompletableFuture<>();
        io.schedule(
                () -> route(io).execute(stageCall(() -> {
                    CompletableFuture<String> timer = afterATimer(io, 300);
                    backingOff.complete(timer);
                    return timer;
                })),
                1,
                MILLISECONDS);
        CompletableFuture<String> timer = resultOf(backingOff);

        earlier.release();

        resultOf(closer);
        assertThat(timer.getNow(null)).isEqualTo("fired");
        assertThat(far.isCancelled()).isTrue();
        assertThat(rig.failures()).isEmpty();
    }

    @Test
    void theDrainLastsTwentyFiveSecondsByDefault() {
        Bobbin byDefault = rig.build(rig.builder().customize(new ManualTime()));
        ThreadPool timers = byDefault.pool("io");
        CompletableFuture<String> inTime = route(timers).submit(stageCall(() -> afterATimer(timers, 24_999)));
        CompletableFuture<String> tooLate = route(timers).submit(stageCall(() -> afterATimer(timers, 25_001)));

        byDefault.close();

        assertThat(inTime.getNow(null)).isEqualTo("fired");
        assertThat(tooLate.isCancelled()).isTrue();
    }

    @Test
    void aTimerThatKeepsSettingItselfDoesNotHoldTheDrainUp() {
        AtomicInteger runs = new AtomicInteger();
        io.execute(new Runnable() {
            @Override
            public void run() {
                runs.incrementAndGet();
                io.schedule(this, 5, MILLISECONDS);
            }
        });
        until(() -> runs.get() > 1);

        resultOf(Caller.run(bobbin::close));

        assertThat(io.isTerminated()).isTrue();
    }

    @Test
    void aLongTaskCanTellThatTheBobbinIsClosing() {
        bobbin.pool("cpu").close();
        assertThat(bobbin.isClosing()).isFalse();
        Future<Boolean> loop = pool.submit(() -> {
            until(bobbin::isClosing);
            return pool.isShutdown();
        });

        resultOf(Caller.run(bobbin::close));

        assertThat(resultOf(loop)).isFalse();
        assertThat(bobbin.isClosing()).isTrue();
    }

    @Test
    void closingOnePoolRejectsAtOnce() {
        Hold hold = rig.occupy(pool);
        Caller<?> closer = Caller.run(pool::close);
        until(pool::isShutdown);

        assertThrows(RejectedExecutionException.class, () -> pool.execute(NOTHING));
        assertThrows(RejectedExecutionException.class, () -> pool.schedule(NOTHING, 1, MILLISECONDS));

        hold.release();
        resultOf(closer);
    }

    static Stream<Named<Consumer<Bobbin>>> waysToStop() {
        return Stream.of(
                named("the Bobbin's deadline", Bobbin::close),
                named("the pool's deadline", stopped -> stopped.pool("io").close()),
                named("shutdownNow", stopped -> stopped.pool("io").shutdownNow()));
    }

    @ParameterizedTest
    @MethodSource("waysToStop")
    void theCallsBehindAHolderThatShutdownCancelsDoNotRun(Consumer<Bobbin> stop) throws Exception {
        Bobbin hurried = rig.build(rig.builder().drainTimeout(Duration.ZERO));
        Route route = route(hurried.pool("io"));
        CountDownLatch started = new CountDownLatch(200);
        List<Future<?>> behind = new ArrayList<>();
        for (int key = 0; key < 200; key++) {
            // Half the holders wait for a call in a pool that may be stopped before their own.
            boolean elsewhere = key % 2 == 0;
            route.submit(
                    stageCall(() -> {
                        started.countDown();
                        return elsewhere
                                ? route(hurried.pool("cpu")).submit(stageCall(CompletableFuture::new))
                                : new CompletableFuture<>();
                    }),
                    key);
            behind.add(route.submit(voidCall(() -> ran.add("overtook")), key));
        }
        started.await();
        until(() -> hurried.pool("io").stats().active() == 0);

        stop.accept(hurried);

        untilTerminated(hurried.pool("io"));
        assertThat(ran).isEmpty();
        behind.forEach(call -> assertThat(call.isCancelled()).isTrue());
    }

    /** Returns once the drain has begun, which the end of a series shows. */
    private Caller<?> startClosing() {
        Future<?> series = io.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
        Caller<?> closer = Caller.run(bobbin::close);
        until(series::isCancelled);
        return closer.blocked();
    }

    private boolean accepts(Runnable task) {
        try {
            io.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private static CompletableFuture<String> afterATimer(ThreadPool on, long millis) {
        CompletableFuture<String> fired = new CompletableFuture<>();
        on.schedule(() -> fired.complete("fired"), millis, MILLISECONDS);
        return fired;
    }
}
