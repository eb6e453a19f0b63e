package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    /** A Wednesday. */
    private static final ZonedDateTime START = ZonedDateTime.parse("2025-01-01T00:00Z");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * * *                  | 2025-01-01T00:00:01 2025-01-01T00:00:02
            * * * * *                    | 2025-01-01T00:01 2025-01-01T00:02
            */20 9-17/8 * * *            | 2025-01-01T09:00 2025-01-01T09:20 2025-01-01T09:40 2025-01-01T17:00
            50/5 0 0 * * *               | 2025-01-01T00:00:50 2025-01-01T00:00:55 2025-01-02T00:00:50
            0 9 * * MON-FRI              | 2025-01-01T09:00 2025-01-02T09:00 2025-01-03T09:00 2025-01-06T09:00
            '  0  9 *  feb, March sunday' | 2025-02-02T09:00 2025-02-09T09:00
            0 0 * * 0                    | 2025-01-05T00:00 2025-01-12T00:00
            0 0 * * 7                    | 2025-01-05T00:00 2025-01-12T00:00
            0 0 * * SAT-SUN              | 2025-01-04T00:00 2025-01-05T00:00 2025-01-11T00:00
            0 0 * * SUN-MON              | 2025-01-05T00:00 2025-01-06T00:00 2025-01-12T00:00
            0 0 * * SUN-SUN              | 2025-01-05T00:00 2025-01-12T00:00
            0 0 * * 7-7                  | 2025-01-05T00:00 2025-01-12T00:00
            0 0 31 * *                   | 2025-01-31T00:00 2025-03-31T00:00
            0 0 29 2 *                   | 2028-02-29T00:00 2032-02-29T00:00
            0 0 0 L * ?                  | 2025-01-31T00:00 2025-02-28T00:00
            0 0 0 L-30 * ?               | 2025-03-01T00:00 2025-05-01T00:00
            0 0 0 15,l * ?               | 2025-01-15T00:00 2025-01-31T00:00
            0 0 0 LW 5,8 ?               | 2025-05-30T00:00 2025-08-29T00:00
            0 0 0 1W 2,6 ?               | 2025-02-03T00:00 2025-06-02T00:00
            0 0 0 15W 2,6 ?              | 2025-02-14T00:00 2025-06-16T00:00
            0 0 0 31W 6,8 ?              | 2025-08-29T00:00 2026-08-31T00:00
            0 0 0 ? * FRIL               | 2025-01-31T00:00 2025-02-28T00:00
            0 0 0 ? * 0L                 | 2025-01-26T00:00 2025-02-23T00:00
            0 0 0 ? * MON#1,5#5          | 2025-01-06T00:00 2025-01-31T00:00 2025-02-03T00:00 2025-03-03T00:00
            0 0 0 29 2 MON               | 2044-02-29T00:00 2072-02-29T00:00 2112-02-29T00:00
            @yearly                      | 2026-01-01T00:00
            @annually                    | 2026-01-01T00:00
            @monthly                     | 2025-02-01T00:00
            @weekly                      | 2025-01-05T00:00
            @Daily                       | 2025-01-02T00:00
            @midnight                    | 2025-01-02T00:00
            @hourly                      | 2025-01-01T01:00
            """)
    void runsAtTheTimesItNames(String expression, String times) {
        assertRuns(expression, times);
    }

    @Test
    void fiveFieldsRunOnEitherDayAndSixOnlyOnBoth() {
        assertRuns("0 0 13 * FRI", "2025-01-03T00:00 2025-01-10T00:00 2025-01-13T00:00");
        assertRuns("0 0 0 13 * FRI", "2025-06-13T00:00 2026-02-13T00:00");
    }

    @Test
    void inFiveFieldsADayFieldThatStartsWithAStarNarrowsTheOther() {
        assertRuns("0 0 */2 * FRI", "2025-01-03T00:00 2025-01-17T00:00");
        assertRuns("0 0 ? * FRI", "2025-01-03T00:00 2025-01-10T00:00");
    }

    @Test
    void aStepOverTheWeekStartsOnSundayInFiveFieldsAndOnMondayInSix() {
        assertRuns("0 0 * * */2", "2025-01-02T00:00 2025-01-04T00:00 2025-01-05T00:00 2025-01-07T00:00");
        assertRuns("0 0 0 * * */2", "2025-01-03T00:00 2025-01-05T00:00 2025-01-06T00:00 2025-01-08T00:00");
    }

    @Test
    void partOfASecondDoesNotSkipARun() {
        Cron cron = Cron.parse("* * * * * *");

        assertThat(cron.next(START.minusNanos(1))).isEqualTo(START);
        assertThat(cron.next(START.plusNanos(1))).isEqualTo(START.plusSeconds(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                 | but has 0
            * * * *            | but has 4
            0 0 0 * * ? 2030   | but has 7
            60 * * * * *       | the second "60" must be from 0 to 59
            60 * * * *         | the minute "60" must be from 0 to 59
            0 24 * * *         | the hour "24" must be from 0 to 23
            0 0 0 * *          | the day of the month "0" must be from 1 to 31
            0 0 1 13 *         | the month "13" must be from 1 to 12, or from JAN to DEC
            0 0 * * FRY        | the day of the week "FRY" must be from 0 to 7, or from SUN to SAT
            0 0 * * L          | the day of the week "L" must be
            ? * * * *          | the minute "?" must be
            1,,2 * * * *       | the minute "" must be
            -5 * * * *         | the minute "-5" must be
            5- * * * *         | the minute "" must be
            99999999999 * * * * | the minute "99999999999" must be
            */0 * * * *        | the step in the minute "*/0" must be from 1 to 60
            */90 * * * *       | the step in the minute "*/90" must be from 1 to 60
            0 22-2 * * *       | the hour "22-2" runs backwards. Write it as two ranges, as in 22-23,0-2
            0 0 L-31 * *       | the offset in the day of the month "L-31" must be from 1 to 30
            0 0 32W * *        | the day of the month "32" must be
            0 0 * * MON#6      | the week in the day of the week "MON#6" must be from 1 to 5
            0 0 30 2 *         | it would never run
            0 0 0 1 * MON#2    | it would never run
            @reboot            | the macros are @annually, @daily,
            """)
    void namesTheExpressionAndItsFault(String expression, String fault) {
        String message = assertThrows(IllegalArgumentException.class, () -> Cron.parse(expression))
                .getMessage();

        assertThat(message).startsWith('"' + expression + "\" is not a valid cron expression: ");
        assertThat(message).contains(fault);
    }

    @Test
    void rejectsHugeText() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> Cron.parse("1,".repeat(1 << 20) + "1 * * * *")))
                .hasMessageThat()
                .contains("over 1000 characters");
    }

    @ParameterizedTest
    @CsvSource({"Europe/Paris,Europe/Paris", "' america/new york ',America/New_York", "utc,UTC", "+02:00,+02:00"})
    void readsAZoneAsPeopleTypeIt(String text, ZoneId zone) {
        assertThat(Cron.zone(text)).isEqualTo(zone);
    }

    @Test
    void noZoneIsTheSystems() {
        assertThat(Cron.zone("")).isEqualTo(ZoneId.systemDefault());
    }

    @Test
    void aMisspeltZoneGetsTheNearest() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> Cron.zone("Europe/Pariss")))
                .hasMessageThat()
                .startsWith("\"Europe/Pariss\" is not a time zone. Did you mean \"Europe/Paris\"?");
    }

    private static void assertRuns(String expression, String times) {
        Cron cron = Cron.parse(expression);
        ZonedDateTime time = START;
        for (String expected : times.split(" ", -1)) {
            time = cron.next(time);
            assertThat(time).isEqualTo(LocalDateTime.parse(expected).atZone(ZoneOffset.UTC));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 15 10 ? * 2-6       | 0 15 10 ? * TUE-SAT   | 0 15 10 ? * MON-FRI
            0 0 0 ? * 6l          | 0 0 0 ? * SATL        | 0 0 0 ? * FRIL
            0 0 0 ? * 6#3         | 0 0 0 ? * SAT#3       | 0 0 0 ? * FRI#3
            '0 0 0 ? 5 1, 7, wed' | 0 0 0 ? 5 MON,SUN,WED | 0 0 0 ? 5 SUN,SAT,WED
            0 0 0 ? * 2-6/2       | 0 0 0 ? * TUE-SAT/2   | 0 0 0 ? * MON-FRI/2
            """)
    void numericWeekdaysBesideAQuestionMarkHaveTwoReadings(String text, String here, String inQuartz) {
        Cron cron = Cron.parse(text);

        assertThat(cron.mayNumberWeekdaysAsQuartz()).isTrue();
        assertThat(cron.withWeekdayNames(0)).isEqualTo(here);
        assertThat(cron.withWeekdayNames(1)).isEqualTo(inQuartz);
        assertThat(Cron.parse(here).next(START)).isEqualTo(cron.next(START));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 15 10 * * 2-6", "0 0 0 ? * MON#2", "0 0 0 15 * ?", "0 0 0 ? * 0-4", "@weekly"})
    void otherExpressionsHaveOneReading(String text) {
        assertThat(Cron.parse(text).mayNumberWeekdaysAsQuartz()).isFalse();
    }
}
