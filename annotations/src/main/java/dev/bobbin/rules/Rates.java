package dev.bobbin.rules;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rates as text: {@code 50/s}, {@code 1000/5m}, {@code 0.5/s}, {@code 100 requests per minute} or {@code 50 rps}. */
public final class Rates {
    private static final int MAX_LENGTH = 100;
    private static final Pattern RATE = Pattern.compile("(?<count>[\\d.][\\d._,]*) ?(?:"
            + "(?:calls?|requests?|reqs?|r|ops?|times)? ?(?:/|per |every |an? ) ?(?<period>.+)"
            + "|[rqt]p(?<unit>[smh]))");

    private Rates() {}

    /**
     * Reads a rate, whatever its letter case and spacing, and returns the nanoseconds from one start to the next. They
     * are rounded up, so that the rate is never exceeded.
     *
     * @throws IllegalArgumentException if the text is not a rate above zero
     */
    public static long intervalNanos(String text) {
        if (text.length() > MAX_LENGTH) {
            throw invalid(text, "it is over " + MAX_LENGTH + " characters long");
        }
        Matcher rate = RATE.matcher(
                text.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h]+", " ").strip());
        if (!rate.matches()) {
            throw invalid(text, text.indexOf('-') >= 0 ? "it cannot be negative" : "it needs a count and a period");
        }
        BigDecimal count = count(rate.group("count"), text);
        Duration period = period(rate.group(rate.group("unit") == null ? "period" : "unit"), text);
        try {
            return BigDecimal.valueOf(period.toNanos())
                    .divide(count, 0, RoundingMode.UP)
                    .longValueExact();
        } catch (ArithmeticException e) {
            throw invalid(text, "it is too slow to count");
        }
    }

    private static BigDecimal count(String number, String text) {
        if (number.indexOf(',') >= 0) {
            throw invalid(text, "a comma could mark thousands or a fraction, so use 1000, 1_000 or 1.5");
        }
        BigDecimal count;
        try {
            count = new BigDecimal(number.replace("_", ""));
        } catch (NumberFormatException e) {
            throw invalid(text, Spelling.quote(number) + " is not a number");
        }
        if (count.signum() == 0) {
            throw invalid(text, "no call would ever start");
        }
        return count;
    }

    private static Duration period(String time, String text) {
        boolean unitAlone = Character.isLetter(time.charAt(0)) && !time.startsWith("p");
        Duration period;
        try {
            period = Durations.parse(unitAlone ? "1" + time : time);
        } catch (IllegalArgumentException e) {
            throw invalid(text, Spelling.quote(time) + " is neither a unit (ms, s, m, h, d) nor a duration");
        }
        if (period.isZero()) {
            throw invalid(text, "its period is zero");
        }
        return period;
    }

    private static IllegalArgumentException invalid(String text, String reason) {
        return new IllegalArgumentException(Spelling.quote(text) + " is not a rate: " + reason
                + ". Write a count, a slash and a period, as in 50/s, 600/m or 1000/5m.");
    }
}
