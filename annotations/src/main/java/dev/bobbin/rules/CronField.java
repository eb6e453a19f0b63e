package dev.bobbin.rules;

import java.util.List;

/** A field of a cron expression, and the syntax that all fields share. A set of values is a bit mask. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
enum CronField {
    SECOND("second", 0, 59),
    MINUTE("minute", 0, 59),
    HOUR("hour", 0, 23),
    DAY_OF_MONTH("day of the month", 1, 31),
    MONTH(
            "month",
            1,
            12,
            "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER".split(" ")),
    /** Sunday is both 0 and 7. */
    DAY_OF_WEEK("day of the week", 0, 7, "SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY".split(" "));

    private final String label;
    private final int min;
    private final int max;
    private final List<String> names;

    CronField(String label, int min, int max, String... names) {
        this.label = label;
        this.min = min;
        this.max = max;
        this.names = List.of(names);
    }

    static boolean has(long set, int value) {
        return (set >>> value & 1) != 0;
    }

    /** The set's least value that is at least the given one, or 64 if there is none. */
    static int ceiling(long set, int value) {
        return Long.numberOfTrailingZeros(set & (-1L << value));
    }

    static List<String> items(String list) {
        return List.of(list.split(",", -1));
    }

    /** Reads a list of ranges. */
    long list(String text, boolean unix) {
        long set = 0;
        for (String item : items(text)) {
            set |= range(item, unix);
        }
        return set;
    }

    /** Reads {@code *}, {@code a} or {@code a-b}, with or without {@code /step}. */
    long range(String item, boolean unix) {
        int slash = item.indexOf('/');
        String span = slash < 0 ? item : item.substring(0, slash);
        int step = slash < 0 ? 1 : number(item.substring(slash + 1), 1, max - min + 1, "the step in " + describe(item));
        int dash = span.indexOf('-');
        int first;
        int last = max;
        if (span.equals("*")) {
            // The week starts on Sunday for Unix and on Monday for Spring, which shows once there is a step.
            first = this == DAY_OF_WEEK && !unix ? 1 : min;
        } else if (dash <= 0) {
            first = value(span);
            last = slash < 0 ? first : max;
        } else {
            first = value(span.substring(0, dash));
            last = value(span.substring(dash + 1));
        }
        if (this == DAY_OF_WEEK && dash > 0) {
            if (first == 7) {
                first = last == 7 ? 7 : 0;
            } else if (last == 0 && first > 0) {
                last = 7;
            }
        } else if (this == DAY_OF_WEEK && !unix && span.startsWith("SUN")) {
            first = 7; // Spring's SUN/2 starts at the end of the week.
            last = 7;
        }
        if (first > last) {
            throw new IllegalArgumentException(describe(item) + " runs backwards. Write it as two ranges, as in "
                    + first + "-" + max + "," + min + "-" + last);
        }
        long set = 0;
        for (int value = first; value <= last; value += step) {
            set |= 1L << value;
        }
        return set;
    }

    /** Reads a number, a name, or a name cut to three letters or more. */
    int value(String text) {
        for (int i = 0; i < names.size(); i++) {
            if (text.length() >= 3 && names.get(i).startsWith(text)) {
                return min + i;
            }
        }
        int value = digits(text);
        if (value < min || value > max) {
            throw new IllegalArgumentException(describe(text) + " must be from " + min + " to " + max + orNames());
        }
        return value;
    }

    String describe(String text) {
        return "the " + label + " " + Spelling.quote(text);
    }

    static int number(String text, int least, int most, String what) {
        int value = digits(text);
        if (value < least || value > most) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most);
        }
        return value;
    }

    private String orNames() {
        return names.isEmpty()
                ? ""
                : ", or from " + names.get(0).substring(0, 3) + " to "
                        + names.get(names.size() - 1).substring(0, 3);
    }

    /** The number, or -1 if the text is none. */
    private static int digits(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return -1;
        }
    }
}
