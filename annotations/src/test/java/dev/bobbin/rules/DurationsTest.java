package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            250ms,        PT0.25S
            2s,           PT2S
            5m,           PT5M
            1h,           PT1H
            1d,           PT24H
            10us,         PT0.00001S
            7ns,          PT0.000000007S
            0,            PT0S
            0ms,          PT0S
            '  2 S ',     PT2S
            250MS,        PT0.25S
            1.5s,         PT1.5S
            .5h,          PT30M
            1h30m,        PT1H30M
            1 h 30 min,   PT1H30M
            2 Days,       PT48H
            PT30S,        PT30S
            p1dt2h,       PT26H
            0.1ns,        PT0.000000001S
            1000000d,     PT24000000H
            """)
    void readsWhatPeopleType(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                      | it is empty
            '  '                    | it is empty
            500                     | a number has no unit
            1h30                    | a number has no unit
            1 000ms                 | a number has no unit
            -1s                     | it cannot be negative
            PT-1S                   | it cannot be negative
            2 weeks                 | "weeks" is not a unit
            1,5s                    | "," is not a unit
            1e9s                    | "e" is not a unit
            soon                    | each part must start with a number
            1.2.3s                  | each part must start with a number
            P1M                     | ISO-8601 durations take days
            99999999999999999999d   | it is too long a time
            """)
    void namesTheTextTheFaultAndWhatIsAllowed(String text, String fault) {
        String message = assertThrows(IllegalArgumentException.class, () -> Durations.parse(text))
                .getMessage();

        assertThat(message).startsWith('"' + text + "\" is not a duration: " + fault);
        assertThat(message).contains("250ms");
    }

    @Test
    void rejectsHugeTextWithAShortMessage() {
        String message = assertThrows(IllegalArgumentException.class, () -> Durations.parse("1".repeat(1 << 20) + "s"))
                .getMessage();

        assertThat(message).contains("over 100 characters");
        assertThat(message.length()).isLessThan(400);
    }

    @ParameterizedTest
    @CsvSource({"PT0S,0s", "PT0.25S,250ms", "PT90S,1m30s", "PT25H,1d1h", "PT-2S,-2s", "PT0.000001001S,1us1ns"})
    void formatsInShort(Duration duration, String expected) {
        assertThat(Durations.format(duration)).isEqualTo(expected);
    }

    @Test
    void readsBackWhatItFormats() {
        Random random = new Random(1);
        for (int i = 0; i < 1_000; i++) {
            Duration duration = Duration.ofSeconds(random.nextLong() >>> (1 + i % 63), random.nextInt(1_000_000_000));
            assertThat(Durations.parse(Durations.format(duration))).isEqualTo(duration);
        }
    }

    @Test
    void nanosecondsSaturate() {
        assertThat(Durations.nanos(Duration.ofMillis(3))).isEqualTo(3_000_000);
        assertThat(Durations.nanos(Duration.ofSeconds(Long.MAX_VALUE))).isEqualTo(Long.MAX_VALUE);
        assertThat(Durations.nanos(Duration.ofSeconds(Long.MIN_VALUE))).isEqualTo(Long.MIN_VALUE);
    }
}
