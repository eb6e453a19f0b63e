package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Durations;
import dev.bobbin.rules.Spelling;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the text of a value. Whether that value is allowed is for the spec to say. */
final class ValueParser {
    private static final int MAX_NUMBER = 100;
    private static final Set<String> ON = Set.of("true", "yes", "on", "enabled", "1");
    private static final Set<String> OFF = Set.of("false", "no", "off", "disabled", "none", "never", "0");

    private ValueParser() {}

    /** Removes the space around a value, and the quotes that properties files and env files leave in it. */
    static String unwrap(String value) {
        String text = value.replace('\u00a0', ' ').strip();
        boolean quoted = text.length() >= 2
                && (text.startsWith("\"") || text.startsWith("'"))
                && text.charAt(text.length() - 1) == text.charAt(0);
        return quoted ? text.substring(1, text.length() - 1).strip() : text;
    }

    static int count(String text) {
        return wholeNumber(text, "a whole number up to " + Integer.MAX_VALUE + ".");
    }

    static int integer(String text) {
        return wholeNumber(text, "a whole number, such as 5 or -1.");
    }

    static int limit(String text) {
        if (isUnbounded(text)) {
            return Integer.MAX_VALUE;
        }
        return wholeNumber(text, "a whole number up to " + Integer.MAX_VALUE + ", or \"unbounded\".");
    }

    static double decimal(String text) {
        String expected = "a number such as 4 or 0.5.";
        if (text.length() > MAX_NUMBER) {
            throw isNot(text, expected);
        }
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            throw isNot(text, expected);
        }
    }

    static boolean flag(String text) {
        if (!isOff(text) && !isOn(text)) {
            throw isNot(text, "true or false." + Spelling.didYouMean(text, List.of("true", "false")));
        }
        return !isOff(text);
    }

    /** Reads {@code 0.25} or {@code 25%}. */
    static double fraction(String text) {
        return text.endsWith("%") ? decimal(text.substring(0, text.length() - 1).strip()) / 100 : decimal(text);
    }

    /** Zero is no timeout too, as it is no alarm. */
    static @Nullable Duration timeoutOrNone(String text) {
        Duration timeout = isUnbounded(text) ? Duration.ZERO : Durations.parse(zeroIfOff(text));
        return timeout.isZero() ? null : timeout;
    }

    /** Zero is not taken for "none" here: it could as well mean that nothing may start. */
    static @Nullable String rateOrNone(String text) {
        return isUnbounded(text) || (isOff(text) && !text.equals("0")) ? null : text;
    }

    static boolean isOn(String text) {
        return ON.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Whether the text turns something off. YAML hands over {@code off} and {@code no} as {@code false}. */
    static boolean isOff(String text) {
        return OFF.contains(text.toLowerCase(Locale.ROOT));
    }

    static String zeroIfOff(String text) {
        return isOff(text) ? "0" : text;
    }

    static <E extends Enum<E>> E oneOf(Set<E> allowed, String text) {
        String typed = Spelling.normalize(text);
        for (E constant : allowed) {
            if (Spelling.normalize(constant.name()).equals(typed)) {
                return constant;
            }
        }
        List<String> names = allowed.stream().map(Enum::name).toList();
        throw isNot(text, "one of " + String.join(", ", names) + "." + Spelling.didYouMean(text, names));
    }

    private static boolean isUnbounded(String text) {
        return text.equalsIgnoreCase("unbounded") || text.equalsIgnoreCase("unlimited");
    }

    private static int wholeNumber(String text, String expected) {
        try {
            return Integer.parseInt(text.replace("_", ""));
        } catch (NumberFormatException e) {
            throw isNot(text, expected);
        }
    }

    private static IllegalArgumentException isNot(String text, String expected) {
        return new IllegalArgumentException(Spelling.quote(text) + " is not " + expected);
    }
}
