package dev.bobbin.rules;

import static dev.bobbin.rules.CronField.DAY_OF_MONTH;
import static dev.bobbin.rules.CronField.DAY_OF_WEEK;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The two day fields of a cron expression, with their {@code ?}, {@code L}, {@code W} and {@code #}. */
final class CronDays {
    /** A number that is neither a step nor the week after a {@code #}. Only the processor compiles this. */
    private static final String WEEKDAY_NUMBER = "(?<![/#\\d])\\d+";

    private CronDays() {}

    /** Reads both fields as one test of a date. */
    static Predicate<LocalDate> parse(String ofMonth, String ofWeek, boolean unix) {
        List<Predicate<LocalDate>> monthDays = new ArrayList<>();
        for (String item : items(ofMonth)) {
            monthDays.add(dayOfMonth(item, unix));
        }
        List<Predicate<LocalDate>> weekDays = new ArrayList<>();
        for (String item : items(ofWeek)) {
            weekDays.add(dayOfWeek(item, unix));
        }
        return unix && restricts(ofMonth) && restricts(ofWeek)
                ? anyOf(monthDays).or(anyOf(weekDays))
                : anyOf(monthDays).and(anyOf(weekDays));
    }

    /** The weekdays that the field gives as numbers. */
    static List<Integer> weekdayNumbers(String ofWeek) {
        return Pattern.compile(WEEKDAY_NUMBER)
                .matcher(ofWeek)
                .results()
                .map(number -> Integer.valueOf(number.group()))
                .toList();
    }

    static String nameWeekdays(String ofWeek, int sunday) {
        return Pattern.compile(WEEKDAY_NUMBER)
                .matcher(ofWeek)
                .replaceAll(number -> DayOfWeek.SUNDAY
                        .plus(Long.parseLong(number.group()) - sunday)
                        .name()
                        .substring(0, 3));
    }

    private static List<String> items(String field) {
        return CronField.items(field.equals("?") ? "*" : field);
    }

    /** Unix cron looks only at the first character, so a star with a step does not count as a restriction. */
    private static boolean restricts(String field) {
        return !field.startsWith("*") && !field.equals("?");
    }

    private static Predicate<LocalDate> anyOf(List<Predicate<LocalDate>> tests) {
        return date -> tests.stream().anyMatch(test -> test.test(date));
    }

    private static Predicate<LocalDate> dayOfMonth(String item, boolean unix) {
        if (item.equals("LW")) {
            return date -> isWeekdayNearest(date.lengthOfMonth(), date);
        }
        if (item.equals("L") || item.startsWith("L-")) {
            int before = item.equals("L")
                    ? 0
                    : CronField.number(item.substring(2), 1, 30, "the offset in " + DAY_OF_MONTH.describe(item));
            return date -> date.getDayOfMonth() == date.lengthOfMonth() - before;
        }
        if (item.length() > 1 && item.endsWith("W")) {
            int day = DAY_OF_MONTH.value(item.substring(0, item.length() - 1));
            return date -> day <= date.lengthOfMonth() && isWeekdayNearest(day, date);
        }
        long days = DAY_OF_MONTH.range(item, unix);
        return date -> CronField.has(days, date.getDayOfMonth());
    }

    private static Predicate<LocalDate> dayOfWeek(String item, boolean unix) {
        int hash = item.indexOf('#');
        if (hash >= 0) {
            long day = 1L << DAY_OF_WEEK.value(item.substring(0, hash));
            int week = CronField.number(item.substring(hash + 1), 1, 5, "the week in " + DAY_OF_WEEK.describe(item));
            return date -> fallsOn(day, date) && (date.getDayOfMonth() + 6) / 7 == week;
        }
        if (item.length() > 1 && item.endsWith("L")) {
            long day = 1L << DAY_OF_WEEK.value(item.substring(0, item.length() - 1));
            return date -> fallsOn(day, date) && date.getDayOfMonth() + 7 > date.lengthOfMonth();
        }
        long days = DAY_OF_WEEK.range(item, unix);
        return date -> fallsOn(days, date);
    }

    private static boolean fallsOn(long days, LocalDate date) {
        int day = date.getDayOfWeek().getValue();
        return CronField.has(days, day) || CronField.has(days, day % 7);
    }

    /** Whether the date is the Monday to Friday nearest to that day of its month, without leaving the month. */
    private static boolean isWeekdayNearest(int day, LocalDate date) {
        int nearest = switch (date.withDayOfMonth(day).getDayOfWeek()) {
            case SATURDAY -> day == 1 ? day + 2 : day - 1;
            case SUNDAY -> day == date.lengthOfMonth() ? day - 2 : day + 1;
            default -> day;
        };
        return date.getDayOfMonth() == nearest;
    }
}
