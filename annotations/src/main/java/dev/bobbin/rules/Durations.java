package dev.bobbin.rules;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** Durations as text: {@code 250ms}, {@code 1.5s}, {@code 1h 30m}, {@code 2 days} or ISO-8601. */
public final class Durations {
    private static final int MAX_LENGTH = 100;
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    private Durations() {}

    /**
     * Reads a duration of zero or more, whatever its letter case and spacing.
     *
     * @throws IllegalArgumentException if the text is not one
     */
    public static Duration parse(String text) {
        String clean = text.strip().toLowerCase(Locale.ROOT);
        if (clean.isEmpty() || clean.length() > MAX_LENGTH) {
            throw invalid(text, clean.isEmpty() ? "it is empty" : "it is over " + MAX_LENGTH + " characters long");
        }
        if (clean.indexOf('-') >= 0) {
            throw invalid(text, "it cannot be negative");
        }
        if (clean.equals("0")) {
            return Duration.ZERO;
        }
        try {
            return clean.startsWith("p") ? Duration.parse(clean) : sumOfTerms(clean, text);
        } catch (DateTimeParseException e) {
            throw invalid(text, "ISO-8601 durations take days, then T, hours, minutes and seconds");
        } catch (NumberFormatException e) {
            throw invalid(text, "each part must start with a number");
        } catch (ArithmeticException e) {
            throw invalid(text, "it is too long a time");
        }
    }

    /** Returns the duration in short, such as {@code 250ms} or {@code 1m30s}. */
    public static String format(Duration duration) {
        if (duration.isZero()) {
            return "0s";
        }
        if (duration.toSeconds() == Long.MIN_VALUE) {
            return duration.toString(); // It has no absolute value.
        }
        Duration size = duration.abs();
        StringBuilder text = new StringBuilder(duration.isNegative() ? "-" : "");
        append(text, size.toDaysPart(), "d");
        append(text, size.toHoursPart(), "h");
        append(text, size.toMinutesPart(), "m");
        append(text, size.toSecondsPart(), "s");
        append(text, size.toMillisPart(), "ms");
        append(text, size.toNanosPart() / 1_000 % 1_000, "us");
        append(text, size.toNanosPart() % 1_000, "ns");
        return text.toString();
    }

    /** Returns the duration in nanoseconds, or the nearest {@code long} if it is beyond about 292 years. */
    public static long nanos(Duration duration) {
        try {
            return duration.toNanos();
        } catch (ArithmeticException e) {
            return duration.isNegative() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }

    private static Duration sumOfTerms(String clean, String text) {
        BigDecimal nanos = BigDecimal.ZERO;
        int at = 0;
        while (at < clean.length()) {
            int unitStart = endOfRun(clean, at, true);
            int end = endOfRun(clean, unitStart, false);
            BigDecimal amount = new BigDecimal(clean.substring(at, unitStart));
            long unit = nanosIn(clean.substring(unitStart, end).strip(), text);
            nanos = nanos.add(amount.multiply(BigDecimal.valueOf(unit)));
            at = end;
        }
        // Rounding up keeps a tiny duration from becoming zero, which often means "off".
        BigDecimal[] parts =
                nanos.setScale(0, RoundingMode.UP).divideAndRemainder(BigDecimal.valueOf(NANOS_PER_SECOND));
        return Duration.ofSeconds(parts[0].longValueExact(), parts[1].longValueExact());
    }

    private static int endOfRun(String text, int start, boolean numeric) {
        int end = start;
        while (end < text.length() && (Character.isDigit(text.charAt(end)) || text.charAt(end) == '.') == numeric) {
            end++;
        }
        return end;
    }

    private static long nanosIn(String unit, String text) {
        return switch (unit) {
            case "ns", "nanos", "nanosecond", "nanoseconds" -> 1L;
            case "us", "µs", "μs", "micros", "microsecond", "microseconds" -> 1_000L;
            case "ms", "millis", "millisecond", "milliseconds" -> 1_000_000L;
            case "s", "sec", "secs", "second", "seconds" -> NANOS_PER_SECOND;
            case "m", "min", "mins", "minute", "minutes" -> 60 * NANOS_PER_SECOND;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600 * NANOS_PER_SECOND;
            case "d", "day", "days" -> 86_400 * NANOS_PER_SECOND;
            case "" -> throw invalid(text, "a number has no unit");
            default -> throw invalid(text, Spelling.quote(unit) + " is not a unit");
        };
    }

    private static void append(StringBuilder text, long amount, String unit) {
        if (amount != 0) {
            text.append(amount).append(unit);
        }
    }

    private static IllegalArgumentException invalid(String text, String reason) {
        return new IllegalArgumentException(Spelling.quote(text) + " is not a duration: " + reason
                + ". Write a number and a unit, as in 250ms, 2s, 5m, 1h or 1d, or ISO-8601, as in PT30S.");
    }
}
