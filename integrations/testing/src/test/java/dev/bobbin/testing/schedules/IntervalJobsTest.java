package dev.bobbin.testing.schedules;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.testing.BobbinExtension;
import dev.bobbin.testing.TestBobbin;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code fixedRate} and {@code fixedDelay}, and what all jobs share. */
@ExtendWith(BobbinExtension.class)
class IntervalJobsTest {
    private static final Duration TEN = ofSeconds(10);

    private final TestBobbin kit;
    private final ThreadPool pool;
    private final Instant origin;
    private final TestJobs jobs = new TestJobs();
    private final List<Long> starts = new ArrayList<>();

    IntervalJobsTest(TestBobbin kit) {
        this.kit = kit;
        pool = kit.bobbin().pool("io");
        origin = kit.clock().instant();
    }

    @Test
    void aFixedRateCountsFromStartToStart() {
        jobs.fixedRate(pool, "job", ofSeconds(5), TEN, lasting(3)).start();

        assertStartsWithin(40, 5, 15, 25, 35);
    }

    @Test
    void aFixedDelayCountsFromEndToStart() {
        jobs.fixedDelay(pool, "job", ZERO, TEN, lasting(3)).start();

        assertStartsWithin(45, 0, 13, 26, 39);
    }

    @Test
    void aSlowRunIsNotOverlappedAndIsMadeUpByOneRun() {
        jobs.fixedRate(pool, "job", ZERO, TEN, lasting(35)).start();

        assertStartsWithin(70, 0, 35, 70);
        endLastRun();
    }

    @Test
    void afterOneSlowRunTheRateReturnsToItsGrid() {
        jobs.fixedRate(
                        pool,
                        "job",
                        ZERO,
                        TEN,
                        () -> lasting(starts.isEmpty() ? 35 : 0).run())
                .start();

        assertStartsWithin(50, 0, 35, 40, 50);
    }

    @Test
    void aPauseIsMadeUpByOneRun() {
        jobs.fixedRate(pool, "rate", ZERO, TEN, lasting(0)).start();
        pool.pause();
        kit.advance(ofSeconds(95));
        pool.resume();

        assertStartsWithin(15, 0, 95, 100, 110);
    }

    @Test
    void aFixedDelayCountsFromTheRunAfterAPause() {
        jobs.fixedDelay(pool, "delay", ZERO, TEN, lasting(0)).start();
        pool.pause();
        kit.advance(ofSeconds(95));
        pool.resume();

        assertStartsWithin(15, 0, 95, 105);
    }

    @Test
    void aJobGoesOnAfterEveryKindOfFailureAndEachIsReportedOnce() {
        Throwable checked = new IOException();
        Throwable error = new StackOverflowError();
        Throwable cancellation = new CancellationException();
        Throwable inStage = new IllegalStateException();
        Exception inCall = new IllegalArgumentException();
        Exception inFuture = new IOException();
        FutureTask<Void> future = new FutureTask<>(() -> {
            throw inFuture;
        });
        future.run();
        Iterator<TestJobs.Job> runs = List.<TestJobs.Job>of(
                        throwing(checked),
                        throwing(error),
                        throwing(cancellation),
                        () -> CompletableFuture.failedFuture(inStage),
                        () -> pool.submit(() -> {
                            throw inCall;
                        }),
                        () -> future,
                        lasting(0))
                .iterator();
        jobs.fixedRate(pool, "send", ZERO, TEN, () -> runs.next().run()).start();

        assertStartsWithin(60, 60);
        List<Failure> failures = kit.takeFailures();
        assertThat(failures.stream().map(Failure::cause))
                .containsExactly(checked, error, cancellation, inStage, inCall, inFuture)
                .inOrder();
        assertThat(failures.stream().map(Failure::task).distinct()).containsExactly("Reports.send");
    }

    @Test
    void aCancelledStageDoesNotEndTheJob() {
        CompletableFuture<Void> stage = new CompletableFuture<>();
        Iterator<TestJobs.Job> runs =
                List.<TestJobs.Job>of(() -> stage, lasting(0)).iterator();
        jobs.fixedDelay(pool, "job", ZERO, TEN, () -> runs.next().run()).start();

        stage.cancel(true);

        assertStartsWithin(10, 10);
        assertThat(kit.takeFailures()).hasSize(1);
    }

    @Test
    void aFullPoolDoesNotCostARun() {
        kit.stepwise();
        pool.reconfigure(pool.spec().threads(1, 1).queueCapacity(0));
        jobs.fixedRate(pool, "job", TEN, TEN, lasting(0)).start();
        pool.execute(() -> {});
        kit.advance(TEN);
        kit.immediate();

        assertStartsWithin(10, 10, 20);
    }

    @Test
    void theWallClockDoesNotMatter() {
        jobs.fixedRate(pool, "job", TEN, TEN, () -> starts.add(0L)).start();

        kit.setClock(origin.plus(ofDays(1)));
        kit.advance(ofSeconds(15));
        kit.setClock(origin.minus(ofDays(1)));
        kit.advance(ofSeconds(15));

        assertThat(starts).hasSize(3);
    }

    @Test
    void extremeTimesDoNotOverflowIntoThePast() {
        Duration never = ofSeconds(Long.MAX_VALUE);
        kit.advance(TEN);
        jobs.fixedRate(pool, "once", ZERO, never, lasting(0))
                .fixedDelay(pool, "once", ZERO, never, lasting(0))
                .fixedRate(pool, "never", never, TEN, lasting(0))
                .cron(pool, "never", never, "@hourly", "UTC", lasting(0))
                .start();

        assertStartsWithin(1_000_000_000, 10, 10);
    }

    @Test
    void startingTwiceStartsOnceAndClosingIsForGood() {
        jobs.fixedRate(pool, "job", ZERO, TEN, lasting(0)).start();
        jobs.start();
        kit.advance(TEN);
        jobs.close();
        jobs.start();

        assertStartsWithin(100, 0, 10);
        assertThat(pool.stats().scheduled()).isEqualTo(0);
    }

    @Test
    void aFirstRunMayStartOrCloseItsOwnSchedule() {
        jobs.fixedRate(pool, "job", ZERO, TEN, () -> {
            lasting(0).run();
            jobs.start();
            jobs.close();
            return null;
        });
        jobs.start();

        assertStartsWithin(100, 0);
    }

    @Test
    void closingDropsARunThatIsDueButHasNotStarted() {
        kit.stepwise();
        jobs.fixedRate(pool, "job", ZERO, TEN, lasting(0)).start();
        jobs.close();
        kit.immediate();

        assertStartsWithin(100);
    }

    @Test
    void ifOneJobIsRejectedNoneGoesOnAndStartCanBeTriedAgain() {
        pool.reconfigure(pool.spec().scheduleCapacity(1));
        jobs.fixedRate(pool, "a", TEN, TEN, lasting(0)).fixedRate(pool, "b", TEN, TEN, lasting(0));

        assertThrows(RejectedExecutionException.class, jobs::start);
        assertStartsWithin(100);

        pool.reconfigure(pool.spec().scheduleCapacity(2));
        jobs.start();
        assertStartsWithin(10, 110, 110);
    }

    /** A run that notes its start and lasts so many seconds. */
    private TestJobs.Job lasting(int seconds) {
        return () -> {
            starts.add(Duration.between(origin, kit.clock().instant()).toSeconds());
            return seconds == 0 ? null : TestJobs.taking(pool, seconds, SECONDS);
        };
    }

    private static TestJobs.Job throwing(Throwable failure) {
        return () -> {
            throw failure;
        };
    }

    private void endLastRun() {
        jobs.close();
        kit.advance(ofDays(1));
    }

    private void assertStartsWithin(long seconds, long... expected) {
        kit.advance(ofSeconds(seconds));
        assertThat(starts.stream().mapToLong(Long::longValue).toArray()).isEqualTo(expected);
    }
}
