package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Await;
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
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scheduling, beyond what the executor contract says. */
class SchedulingTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final ManualTime time = new ManualTime();
    private final List<Long> starts = new ArrayList<>();

    @Test
    void tasksFallDueInTheOrderOfTheirTimesAndEqualOnesInCallOrder() {
        ThreadPool pool = onManualTime(PoolSpec.single("p"));
        List<String> ran = new ArrayList<>();
        for (String task : List.of("3a", "1a", "2a", "1b", "3b", "1c")) {
            pool.schedule(() -> ran.add(task), task.charAt(0) - '0', MINUTES);
        }

        time.spend(Duration.ofHours(1));
        time.advance(Duration.ZERO);

        assertThat(ran).hasSize(6);
        assertThat(ran).isInStrictOrder();
    }

    @Test
    void aFixedRateKeepsToItsGridAndMakesUpForAPause() {
        ThreadPool pool = onManualTime(PoolSpec.single("p"));
        pool.scheduleAtFixedRate(taking(30), 50, 100, MILLISECONDS);

        time.advance(Duration.ofMillis(200));
        pool.pause();
        time.advance(Duration.ofMillis(260));
        pool.resume();
        time.advance(Duration.ofMillis(200));

        assertThat(starts)
                .containsExactly(50L, 150L, 460L, 490L, 520L, 550L, 650L)
                .inOrder();
    }

    @Test
    void aFixedDelayCountsFromTheEndOfEachRun() {
        onManualTime(PoolSpec.single("p")).scheduleWithFixedDelay(taking(30), 50, 100, MILLISECONDS);

        time.advance(Duration.ofMillis(400));

        assertThat(starts).containsExactly(50L, 180L, 310L).inOrder();
    }

    @ParameterizedTest
    @CsvSource({"FIFO,0", "FIFO,1", "PRIORITY,1", "WORK_STEALING,1"})
    void aScheduledMethodsRunTakesTheNextFreeWorker(QueueOrder order, long delayMillis) throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.single("p").queueOrder(order));
        Route route = route(pool).withPriority(order == QueueOrder.PRIORITY ? Integer.MAX_VALUE : 0);
        List<String> ran = new CopyOnWriteArrayList<>();
        Hold hold = rig.hold();
        pool.execute(() -> {
            for (int i = 0; i < 100; i++) {
                route.execute(voidCall(() -> ran.add("call")));
            }
            hold.run();
        });
        hold.awaitEntered(1);
        Route.job(pool, "Health.beat", Duration.ofMillis(delayMillis), Duration.ofHours(1), () -> ran.add("beat"))
                .start();
        until(() -> pool.stats().queued() == 101);

        hold.release();
        rig.settle();

        assertThat(ran).hasSize(101);
        assertThat(ran.indexOf("beat")).isEqualTo(0);
    }

    @Test
    void scheduleCapacityBoundsWhatIsNotYetDue() {
        ThreadPool pool = onManualTime(PoolSpec.single("p").scheduleCapacity(2).policy(Policy.CALLER_RUNS));
        pool.scheduleAtFixedRate(NOTHING, 1, 1, SECONDS);
        Future<?> second = pool.schedule(NOTHING, 1, HOURS);

        assertThat(assertThrows(RejectedExecutionException.class, () -> pool.schedule(NOTHING, 1, HOURS)))
                .hasMessageThat()
                .contains("scheduleCapacity of 2");
        second.cancel(false);
        pool.schedule(NOTHING, 1, HOURS);
        time.advance(Duration.ofSeconds(3));

        assertThat(pool.stats().succeeded()).isEqualTo(3);
        assertThat(pool.stats().scheduled()).isEqualTo(2);
    }

    @Test
    void schedulingWithoutADelayIsNoWayAroundTheBounds() {
        ThreadPool pool = onManualTime(PoolSpec.single("p").queueCapacity(4).scheduleCapacity(10));

        for (int i = 0; i < 1 + 4 + 10; i++) {
            pool.schedule(NOTHING, 0, SECONDS);
        }

        assertThrows(RejectedExecutionException.class, () -> pool.schedule(NOTHING, 0, SECONDS));
    }

    @Test
    void aTaskThatIsNotYetDueTakesNoPermitAndNoWorker() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.cached("p", 1));

        pool.schedule(NOTHING, 1, HOURS);
        rig.settle();

        assertThat(pool.stats().threads()).isEqualTo(0);
        assertThat(resultOf(pool.submit(() -> 1))).isEqualTo(1);
    }

    @Test
    void aCancelledTimerIsReleasedAtOnce() {
        ThreadPool pool = rig.single();
        List<Reference<Future<?>>> cancelled =
                List.of(cancel(pool.schedule(NOTHING, 1, DAYS)), cancel(pool.scheduleAtFixedRate(NOTHING, 1, 1, DAYS)));

        cancelled.forEach(Await::untilCollected);

        assertThat(pool.stats().scheduled()).isEqualTo(0);
    }

    @Test
    void anEarlierTaskWakesATimerThatSleepsForALaterOne() {
        ThreadPool pool = rig.single();
        pool.schedule(NOTHING, 1, DAYS);

        for (int i = 0; i < 50; i++) {
            assertThat(resultOf(pool.schedule(() -> 1, 100, MICROSECONDS))).isEqualTo(1);
        }
    }

    /** Delays of a second or more that come in a burst get their deadlines in batches. */
    @Test
    void inABurstOfLongDelaysNoneIsEarlyLostOrOutOfOrder() {
        ThreadPool pool = rig.single();
        List<Integer> ran = new CopyOnWriteArrayList<>();
        List<Future<Long>> lateness = new ArrayList<>();

        for (int i = 0; i < 50_000; i++) {
            int number = i;
            long due = System.nanoTime() + SECONDS.toNanos(1);
            if (i % 97 == 0) {
                lateness.add(pool.schedule(() -> ran.add(number) ? System.nanoTime() - due : -1, 1, SECONDS));
            } else {
                pool.schedule(NOTHING, 1, HOURS).cancel(false);
            }
        }

        lateness.forEach(late -> assertThat(resultOf(late)).isAtLeast(0));
        assertThat(ran).isInStrictOrder();
        assertThat(pool.stats().scheduled()).isEqualTo(0);
    }

    @Test
    void tasksFromABurstTellTheirDelayAndAreCancelledOnClose() {
        ThreadPool pool = rig.single();
        List<ScheduledFuture<?>> futures = new ArrayList<>();

        for (int i = 0; i < 50_000; i++) {
            futures.add(pool.schedule(NOTHING, 90, MINUTES));
            if (i % 1_000 == 1) {
                assertThat(futures.get(i).getDelay(HOURS)).isEqualTo(1);
            }
        }
        pool.close();

        assertThat(futures.stream()
                        .filter(future -> future.isCancelled() && future.getDelay(HOURS) == 1)
                        .count())
                .isEqualTo(50_000);
    }

    @Test
    void allPoolsShareOneTimerThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        rig.bobbin(PoolSpec.single("p")).pools().forEach(pool -> pool.schedule(NOTHING, 1, HOURS));

        assertThat(Rig.threadsSince(before).stream()
                        .filter(thread -> thread.getName().contains("timer"))
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aTimerThatRacesWithItsCancellationRunsOnceOrNotAtAll() throws Exception {
        ThreadPool pool = rig.pool(PoolSpec.fixed("p", 2));
        AtomicInteger finished = new AtomicInteger();

        Caller.together(2, () -> {
            for (int i = 0; i < 2_000; i++) {
                Future<?> future = pool.schedule(NOTHING, i % 100, MICROSECONDS);
                LockSupport.parkNanos(i % 16 == 0 ? 1 : 0);
                finished.addAndGet(future.cancel(false) ? 0 : 1);
            }
        });
        rig.settle();

        assertThat(pool.stats().succeeded()).isEqualTo(finished.get());
        assertThat(pool.stats().cancelled()).isEqualTo(4_000 - finished.get());
    }

    @Test
    void aLongBacklogOfRunsIsMadeUpOneAtATime() {
        ThreadPool pool = onManualTime(PoolSpec.single("p"));
        pool.scheduleAtFixedRate(NOTHING, 0, 1, MILLISECONDS);
        time.spend(Duration.ofSeconds(50));

        time.advance(Duration.ZERO);

        assertThat(pool.stats().succeeded()).isEqualTo(50_001);
        assertThat(pool.stats().scheduled()).isEqualTo(1);
    }

    private static Reference<Future<?>> cancel(Future<?> future) {
        future.cancel(false);
        return new WeakReference<>(future);
    }

    private ThreadPool onManualTime(PoolSpec spec) {
        return rig.pool(rig.builder().customize(time), spec);
    }

    private Runnable taking(long millis) {
        return () -> {
            starts.add(time.millis());
            time.spend(Duration.ofMillis(millis));
        };
    }
}
