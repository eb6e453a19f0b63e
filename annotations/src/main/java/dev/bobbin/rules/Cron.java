package dev.bobbin.rules;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A cron expression, in the five-field Unix form, Spring's six-field form, or a macro such as {@code @daily}.
 *
 * <p>An expression is a set of local times, searched on the plain calendar and only then put in a zone. A time that
 * daylight saving skips runs at the end of the gap, unless the time that the clocks show instead matches too. One that
 * it repeats runs at its first occurrence. The exception is an expression that matches every hour: it describes a pace,
 * not a time of day, so it makes up for no gap and keeps running through a repeat.
 */
public final class Cron {
    private static final int MAX_LENGTH = 1_000;
    private static final long EVERY_HOUR = (1L << 24) - 1;

    /** Every kind of year (leap or not, starting on each day of the week) comes round within this many years. */
    private static final int YEARS_TO_SEARCH = 40;

    private static final Map<String, String> MACROS = Map.of(
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *",
            "@monthly", "0 0 1 * *",
            "@weekly", "0 0 * * 0",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@hourly", "0 * * * *");

    private final String text;
    private final long seconds;
    private final long minutes;
    private final long hours;
    private final long months;
    private final Predicate<LocalDate> days;

    private Cron(String text, List<String> fields) {
        boolean unix = fields.size() == 5;
        int minute = unix ? 0 : 1;
        this.text = text;
        this.seconds = CronField.SECOND.list(unix ? "0" : fields.get(0), unix);
        this.minutes = CronField.MINUTE.list(fields.get(minute), unix);
        this.hours = CronField.HOUR.list(fields.get(minute + 1), unix);
        this.months = CronField.MONTH.list(fields.get(minute + 3), unix);
        this.days = CronDays.parse(fields.get(minute + 2), fields.get(minute + 4), unix);
    }

    /**
     * Reads an expression, whatever its letter case and spacing.
     *
     * @throws IllegalArgumentException if the text is not one, or if no date can ever match it
     */
    public static Cron parse(String text) {
        try {
            Cron cron = new Cron(text.strip(), fields(text.strip()));
            if (cron.firstFrom(LocalDateTime.of(2000, 1, 1, 0, 0)) == null) {
                throw new IllegalArgumentException("no date matches its days and months, so it would never run");
            }
            return cron;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    Spelling.quote(text) + " is not a valid cron expression: " + e.getMessage() + ".");
        }
    }

    /**
     * Reads a time zone, whatever its letter case. Blank text is the system's zone.
     *
     * @throws IllegalArgumentException if there is no such zone
     */
    public static ZoneId zone(String text) {
        if (text.isBlank()) {
            return ZoneId.systemDefault();
        }
        String name = text.strip().replace(' ', '_');
        Set<String> regions = ZoneId.getAvailableZoneIds();
        String id = regions.stream().filter(name::equalsIgnoreCase).findAny().orElse(name.toUpperCase(Locale.ROOT));
        try {
            return ZoneId.of(id);
        } catch (DateTimeException e) {
            // Abbreviations such as PST are a letter away from unrelated zones, so they get no guess.
            String guess = name.length() > 4 ? Spelling.didYouMean(name, regions) : "";
            throw new IllegalArgumentException(
                    Spelling.quote(text) + " is not a time zone." + guess
                            + " Give a region such as Europe/Paris, UTC, or an offset such as +02:00.",
                    e);
        }
    }

    /** Returns the first time to run that is later than the given one, in the same zone. There always is one. */
    public ZonedDateTime next(ZonedDateTime after) {
        ZoneId zone = after.getZone();
        LocalDateTime from =
                after.toLocalDateTime().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
        ZoneOffsetTransition repeat = zone.getRules().getTransition(after.toLocalDateTime());
        if (repeat == null) {
            return inZone(matchFrom(from), zone);
        }
        boolean secondPass = after.getOffset().equals(repeat.getOffsetAfter());
        LocalDateTime endOfRepeat = repeat.getDateTimeBefore();
        if (hours != EVERY_HOUR) {
            return inZone(matchFrom(secondPass ? endOfRepeat : from), zone);
        }
        LocalDateTime match = matchFrom(from);
        if (!secondPass && match.isBefore(endOfRepeat)) {
            return inZone(match, zone);
        }
        if (!secondPass) {
            match = matchFrom(repeat.getDateTimeAfter());
        }
        ZonedDateTime run = inZone(match, zone);
        return match.isBefore(endOfRepeat) ? run.withLaterOffsetAtOverlap() : run;
    }

    /**
     * Whether this looks copied from Quartz, and would run on other days there. Quartz demands a {@code ?}, and numbers
     * the weekdays from 1 for Sunday, so an expression with a weekday 0 is none of its own.
     */
    public boolean mayNumberWeekdaysAsQuartz() {
        List<String> fields = fields(text);
        List<Integer> numbers = CronDays.weekdayNumbers(fields.get(fields.size() - 1));
        return fields.contains("?") && !numbers.isEmpty() && !numbers.contains(0);
    }

    /** Returns the expression with a name for each numeric weekday, where Sunday is taken to have the given number. */
    public String withWeekdayNames(int sunday) {
        List<String> fields = fields(text);
        int last = fields.size() - 1;
        fields.set(last, CronDays.nameWeekdays(fields.get(last), sunday));
        return String.join(" ", fields);
    }

    /** Two expressions are equal if they were written alike. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cron cron && text.equals(cron.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Returns the expression as it was written. */
    @Override
    public String toString() {
        return text;
    }

    private static List<String> fields(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("it is over " + MAX_LENGTH + " characters long");
        }
        String expression = text.startsWith("@") ? MACROS.get(text.toLowerCase(Locale.ROOT)) : text;
        if (expression == null) {
            throw new IllegalArgumentException("the macros are " + String.join(", ", new TreeSet<>(MACROS.keySet())));
        }
        List<String> fields = new ArrayList<>(List.of(
                expression.toUpperCase(Locale.ROOT).replaceAll("\\s*,\\s*", ",").split("[\\s\\h]+", -1)));
        fields.removeIf(String::isEmpty);
        if (fields.size() != 5 && fields.size() != 6) {
            throw new IllegalArgumentException("it needs 5 fields (minute, hour, day of the month, month, day of the"
                    + " week) or 6 (the second first), but has " + fields.size());
        }
        return fields;
    }

    /** Returns the run for this match or, if that is skipped and needs no making up, for the next one. */
    private ZonedDateTime inZone(LocalDateTime match, ZoneId zone) {
        for (LocalDateTime time = match; ; time = matchFrom(time.plusSeconds(1))) {
            ZoneOffsetTransition change = zone.getRules().getTransition(time);
            if (change == null || !change.isGap()) {
                return time.atZone(zone);
            }
            LocalDateTime shownInstead = time.plus(change.getDuration());
            if (hours != EVERY_HOUR && !matchFrom(shownInstead).equals(shownInstead)) {
                return change.getInstant().atZone(zone);
            }
        }
    }

    private LocalDateTime matchFrom(LocalDateTime start) {
        LocalDateTime match = firstFrom(start);
        if (match == null) {
            throw new AssertionError("parse() found a match for " + text + ", and the calendar repeats");
        }
        return match;
    }

    private @Nullable LocalDateTime firstFrom(LocalDateTime start) {
        LocalDate date = start.toLocalDate();
        LocalTime earliest = start.toLocalTime();
        while (date.getYear() <= start.getYear() + YEARS_TO_SEARCH) {
            if (CronField.has(months, date.getMonthValue()) && days.test(date)) {
                LocalTime time = firstFrom(earliest);
                if (time != null) {
                    return date.atTime(time);
                }
            }
            date = date.plusDays(1);
            earliest = LocalTime.MIDNIGHT;
        }
        return null;
    }

    private @Nullable LocalTime firstFrom(LocalTime start) {
        for (int hour = CronField.ceiling(hours, start.getHour());
                hour < 24;
                hour = CronField.ceiling(hours, hour + 1)) {
            boolean sameHour = hour == start.getHour();
            int minute = CronField.ceiling(minutes, sameHour ? start.getMinute() : 0);
            for (; minute < 60; minute = CronField.ceiling(minutes, minute + 1)) {
                boolean sameMinute = sameHour && minute == start.getMinute();
                int second = CronField.ceiling(seconds, sameMinute ? start.getSecond() : 0);
                if (second < 60) {
                    return LocalTime.of(hour, minute, second);
                }
            }
        }
        return null;
    }
}
