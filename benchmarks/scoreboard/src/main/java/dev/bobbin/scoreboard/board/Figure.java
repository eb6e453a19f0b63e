package dev.bobbin.scoreboard.board;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/** Which of a run's figures a row shows. Less is better for all of them. */
public enum Figure {
    /** Nanoseconds per task, timed by JMH. */
    TIME(" ns"),
    /** Bytes allocated per task, by all threads. */
    BYTES(" B"),
    /** The benchmark's own first reading, in nanoseconds. */
    FIRST_READING(" ns"),
    /** The benchmark's own second reading, in nanoseconds. */
    SECOND_READING(" ns"),
    /** The benchmark's own second reading, in bytes that stay on the heap. */
    HELD_BYTES(" B"),
    /** The benchmark's own first reading, a plain number. */
    COUNT("");

    private final String unit;

    Figure(String unit) {
        this.unit = unit;
    }

    /** Three significant digits and the unit. Times stay in nanoseconds up to a millisecond, to compare at a glance. */
    public String format(double value) {
        return unit.equals(" ns") && value >= 1e6 ? digits(value / 1e6) + " ms" : digits(value) + unit;
    }

    private static String digits(double value) {
        return NumberFormat.getInstance(Locale.ROOT)
                .format(BigDecimal.valueOf(value).round(new MathContext(3)));
    }
}
