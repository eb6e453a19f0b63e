package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In 2024 Paris skipped from 02:00 to 03:00 on 31 March, and repeated that hour on 27 October. */
class CronDaylightSavingTest {
    private static final String PARIS = "Europe/Paris";

    @Test
    void aSkippedTimeRunsOnceAfterTheGap() {
        assertRuns("30 2 * * *", PARIS, "2024-03-30T02:30+01:00", "2024-03-31T03:00+02:00", "2024-04-01T02:30+02:00");
    }

    @Test
    void severalSkippedTimesAndOneAtTheEndOfTheGapRunOnceTogether() {
        assertRuns(
                "*/20 2,3 * * *", PARIS, "2024-03-31T01:59+01:00", "2024-03-31T03:00+02:00", "2024-03-31T03:20+02:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 10 * * * *", "10 0-23 * * *", "10 1-5 * * *", "10 1,2,3,4 * * SUN"})
    void aSkippedTimeIsNotMadeUpWhenTheTimeShownInsteadRuns(String expression) {
        assertRuns(expression, PARIS, "2024-03-31T01:10+01:00", "2024-03-31T03:10+02:00", "2024-03-31T04:10+02:00");
    }

    @Test
    void aGapOfAnyLengthAddsNoRunToAPace() {
        assertRuns("10 * * * *", "Australia/Lord_Howe", "2024-10-06T01:10+10:30", "2024-10-06T03:10+11:00");
        assertRuns("10 */2 * * *", "Antarctica/Troll", "2024-03-31T00:10Z", "2024-03-31T04:10+02:00");
        assertRuns("0 9 * * *", "Pacific/Apia", "2011-12-29T09:00-10:00", "2011-12-31T09:00+14:00");
    }

    @Test
    void aSkippedMidnightOrWholeDayStillRuns() {
        assertRuns(
                "@daily",
                "America/Havana",
                "2024-03-09T12:00-05:00",
                "2024-03-10T01:00-04:00",
                "2024-03-11T00:00-04:00");
        assertRuns("0 9 30 12 *", "Pacific/Apia", "2011-12-29T00:00-10:00", "2011-12-31T00:00+14:00");
    }

    @Test
    void aRepeatedTimeRunsOnce() {
        assertRuns("30 2 * * *", PARIS, "2024-10-27T00:00+02:00", "2024-10-27T02:30+02:00", "2024-10-28T02:30+01:00");
        assertRuns(
                "*/30 2,3 * * *", PARIS, "2024-10-27T02:00+02:00", "2024-10-27T02:30+02:00", "2024-10-27T03:00+01:00");
    }

    @Test
    void aRestartDuringTheRepeatDoesNotRunItAgain() {
        assertRuns("30 2 * * *", PARIS, "2024-10-27T02:10+01:00", "2024-10-28T02:30+01:00");
    }

    @Test
    void anExpressionForEveryHourKeepsItsPaceThroughTheRepeat() {
        assertRuns(
                "*/30 * * * *",
                PARIS,
                "2024-10-27T01:30+02:00",
                "2024-10-27T02:00+02:00",
                "2024-10-27T02:30+02:00",
                "2024-10-27T02:00+01:00",
                "2024-10-27T02:30+01:00",
                "2024-10-27T03:00+01:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {PARIS, "America/New_York", "America/Havana", "Australia/Lord_Howe", "Antarctica/Troll"})
    void aroundEveryChangeAnIntervalStaysEvenAndADailyJobRunsOnceADay(ZoneId zone) {
        Instant from = Instant.parse("2020-01-01T00:00:00Z");
        for (int i = 0; i < 8; i++) {
            ZoneOffsetTransition change = zone.getRules().nextTransition(from);
            from = change.getInstant();
            assertEvenPace(from.minus(Duration.ofHours(3)).atZone(zone));
            for (int hour = 0; hour < 4; hour++) {
                assertOnceADay(
                        Cron.parse("15 " + hour + " * * *"),
                        from.atZone(zone).minusDays(2).withHour(12));
            }
        }
    }

    private static void assertEvenPace(ZonedDateTime start) {
        Cron cron = Cron.parse("3/10 * * * *");
        for (int i = 0; i < 36; i++) {
            ZonedDateTime time = start.plusMinutes(3 + 10L * i);
            assertThat(cron.next(time)).isEqualTo(time.plusMinutes(10));
        }
    }

    private static void assertOnceADay(Cron cron, ZonedDateTime noon) {
        ZonedDateTime time = noon;
        for (int day = 1; day <= 4; day++) {
            time = cron.next(time);
            assertWithMessage("%s from %s", cron, noon)
                    .that(time.toLocalDate())
                    .isEqualTo(noon.toLocalDate().plusDays(day));
        }
    }

    private static void assertRuns(String expression, String zone, String start, String... runs) {
        Cron cron = Cron.parse(expression);
        ZonedDateTime time = OffsetDateTime.parse(start).atZoneSameInstant(ZoneId.of(zone));
        for (String run : runs) {
            time = cron.next(time);
            assertThat(time.toOffsetDateTime()).isEqualTo(OffsetDateTime.parse(run));
        }
    }
}
