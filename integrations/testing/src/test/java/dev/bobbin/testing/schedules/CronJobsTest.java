package dev.bobbin.testing.schedules;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.testing.BobbinExtension;
import dev.bobbin.testing.TestBobbin;
import java.io.IOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Cron jobs in Paris, which in 2024 skipped from 02:00 to 03:00 on 31 March and repeated that hour on 27 October. */
@ExtendWith(BobbinExtension.class)
class CronJobsTest {
    private static final String PARIS = "Europe/Paris";

    private final TestBobbin kit;
    private final ThreadPool pool;
    private final List<String> runs = new ArrayList<>();

    CronJobsTest(TestBobbin kit) {
        this.kit = kit;
        pool = kit.bobbin().pool("io");
        setClock("2024-01-10T12:10+01:00");
    }

    @Test
    void runsExactlyAtItsTimesInItsZone() {
        start("30 0 9 * * THU,FRI");

        assertRunsWithin(ofDays(7), "2024-01-11T09:00:30+01:00", "2024-01-12T09:00:30+01:00");
    }

    @Test
    void nothingRunsOrIsMadeUpWithinTheInitialDelay() {
        start("@hourly", ofHours(2), () -> null);

        assertRunsWithin(ofHours(3), "2024-01-10T15:00+01:00");
    }

    @Test
    void aJumpDoesNotShortenTheInitialDelay() {
        start("@hourly", ofHours(2), () -> null);
        setClock("2024-01-20T12:10+01:00");

        assertRunsWithin(ofHours(3), "2024-01-20T15:00+01:00");
    }

    @Test
    void goesOnAfterAFailure() {
        start("@hourly", ZERO, () -> {
            throw new IOException();
        });

        assertRunsWithin(ofHours(2), "2024-01-10T13:00+01:00", "2024-01-10T14:00+01:00");
        assertThat(kit.takeFailures()).hasSize(2);
    }

    @Test
    void timesThatComeDuringARunAreSkipped() {
        start("@hourly", ZERO, () -> runs.size() == 1 ? TestJobs.taking(pool, 150, MINUTES) : null);

        assertRunsWithin(ofHours(4), "2024-01-10T13:00+01:00", "2024-01-10T16:00+01:00");
    }

    @Test
    void aPauseIsMadeUpByOneRun() {
        start("@hourly");
        pool.pause();
        kit.advance(ofHours(5));
        pool.resume();

        assertRunsWithin(ofHours(1), "2024-01-10T17:10+01:00", "2024-01-10T18:00+01:00");
    }

    @Test
    void aTimeThatDaylightSavingSkipsRunsOnceAfterTheGap() {
        setClock("2024-03-30T12:00+01:00");
        start("30 2 * * *");

        assertRunsWithin(ofDays(2), "2024-03-31T03:00+02:00", "2024-04-01T02:30+02:00");
    }

    @Test
    void aTimeThatDaylightSavingRepeatsRunsOnce() {
        setClock("2024-10-26T12:00+02:00");
        start("30 2 * * *");

        assertRunsWithin(ofDays(2), "2024-10-27T02:30+02:00", "2024-10-28T02:30+01:00");
    }

    @Test
    void anHourlyJobStaysHourlyThroughTheRepeat() {
        setClock("2024-10-27T01:30+02:00");
        start("@hourly");

        assertRunsWithin(ofHours(3), "2024-10-27T02:00+02:00", "2024-10-27T02:00+01:00", "2024-10-27T03:00+01:00");
    }

    @Test
    void aJumpForwardIsMadeUpByOneRunWithinAMinute() {
        start("@daily");
        setClock("2024-01-20T12:10+01:00");

        assertRunsWithin(ofDays(1), "2024-01-20T12:11+01:00", "2024-01-21T00:00+01:00");
    }

    @Test
    void aJumpForwardThatPassesNoTimeKeepsTheRunOnTime() {
        start("@daily");
        setClock("2024-01-10T23:50:20+01:00");

        assertRunsWithin(ofHours(1), "2024-01-11T00:00+01:00");
    }

    @Test
    void aJumpBackJustBeforeARunDoesNotMakeItEarly() {
        start("@hourly");
        kit.advance(ofMinutes(50).minus(ofSeconds(1)));
        setClock("2024-01-10T12:59:40+01:00");

        assertRunsWithin(ofMinutes(5), "2024-01-10T13:00+01:00");
    }

    @Test
    void aSmallJumpBackRepeatsNoRun() {
        start("@hourly");
        kit.advance(ofMinutes(51));
        setClock("2024-01-10T12:30+01:00");

        assertRunsWithin(ofHours(2), "2024-01-10T13:00+01:00", "2024-01-10T14:00+01:00");
    }

    @Test
    void norDoesOneDuringTheRun() {
        start("@hourly", ZERO, () -> {
            kit.setClock(kit.clock().instant().minusSeconds(5));
            return null;
        });

        assertRunsWithin(ofHours(2), "2024-01-10T13:00+01:00", "2024-01-10T14:00+01:00");
    }

    @Test
    void aClockThatWasYearsAheadDoesNotSilenceTheJobOnceItIsPutRight() {
        start("@hourly");
        setClock("2099-01-01T00:10+01:00");
        kit.advance(ofMinutes(1));
        setClock("2024-01-10T12:11+01:00");

        assertRunsWithin(ofHours(1), "2099-01-01T00:11+01:00", "2024-01-10T13:00+01:00");
    }

    private void start(String expression) {
        start(expression, ZERO, () -> null);
    }

    private void start(String expression, Duration initialDelay, TestJobs.Job rest) {
        TestJobs.Job job = () -> {
            runs.add(OffsetDateTime.now(kit.clock().withZone(ZoneId.of(PARIS))).toString());
            return rest.run();
        };
        new TestJobs().cron(pool, "job", initialDelay, expression, PARIS, job).start();
    }

    private void setClock(String time) {
        kit.setClock(OffsetDateTime.parse(time).toInstant());
    }

    private void assertRunsWithin(Duration time, String... expected) {
        kit.advance(time);
        assertThat(runs).containsExactlyElementsIn(expected).inOrder();
    }
}
