package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads the text of a value. Whether a pool may have that value is for {@code PoolSpec} to say. */
final class Values {
    private static final int LONGEST_NUMBER = 100;

    private Values() {}

    static int count(String text) {
        return wholeNumber(text, "a whole number up to " + Integer.MAX_VALUE + ".");
    }

    static int limit(String text) {
        if (text.equalsIgnoreCase("unbounded")) {
            return Integer.MAX_VALUE;
        }
        return wholeNumber(text, "a whole number up to " + Integer.MAX_VALUE + ", or \"unbounded\".");
    }

    static double decimal(String text) {
        String expected = "a number such as 4 or 0.5.";
        if (text.length() > LONGEST_NUMBER) {
            throw isNot(text, expected);
        }
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            throw isNot(text, expected);
        }
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw isNot(text, "true or false." + Spelling.didYouMean(text, List.of("true", "false")));
        };
    }

    static String zeroIfOff(String text) {
        return text.equalsIgnoreCase("off") ? "0" : text;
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
