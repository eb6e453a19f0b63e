package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RatesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "50/s",
                " 50 / S ",
                "50/sec",
                "50/1s",
                "50 per second",
                "50\u00a0per\tsecond",
                "50 a second",
                "50 rps",
                "50QPS",
                "50r/s",
                "50 req/s",
                "50 calls per second",
                "3000/m",
                "3_000/min",
                "3000 rpm",
                "15000/5m",
                "500 every 10 seconds",
                "1/20ms",
                "0.05/ms",
                "180000 an hour",
                "1500/PT30S",
                "4500/1m 30s"
            })
    void oneRateHasManySpellings(String text) {
        assertThat(Rates.intervalNanos(text)).isEqualTo(Duration.ofMillis(20).toNanos());
    }

    @Test
    void theIntervalIsRoundedUpSoThatTheRateIsNeverExceeded() {
        assertThat(Rates.intervalNanos("3/s")).isEqualTo(333_333_334);
        assertThat(Rates.intervalNanos("5000000000/s")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''          | it needs a count and a period
            50          | it needs a count and a period
            50/         | it needs a count and a period
            /s          | it needs a count and a period
            50 MB/s     | it needs a count and a period
            -5/s        | it cannot be negative
            0/s         | no call would ever start
            1,000/s     | a comma could mark thousands or a fraction
            1.2.3/s     | "1.2.3" is not a number
            5/0s        | its period is zero
            5/10        | "10" is neither a unit
            5/fortnight | "fortnight" is neither a unit
            5/s/s       | "s/s" is neither a unit
            0.000001/d  | it is too slow to count
            """)
    void aMistakeIsNamedWithTheFix(String text, String reason) {
        var error = assertThrows(IllegalArgumentException.class, () -> Rates.intervalNanos(text));

        assertThat(error).hasMessageThat().contains("\"" + text + "\" is not a rate: " + reason);
        assertThat(error).hasMessageThat().contains("as in 50/s");
    }

    @Test
    void aVeryLongTextIsRejectedUnread() {
        var error =
                assertThrows(IllegalArgumentException.class, () -> Rates.intervalNanos("9".repeat(1_000_000) + "/s"));

        assertThat(error).hasMessageThat().contains("over 100 characters");
    }
}
