package dev.bobbin.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.support.CronExpression;

/**
 * Compares seeded random expressions with Spring's reading of them. The two differ on purpose across daylight-saving
 * changes and where {@code W} or {@code L-n} meets the edge of a month, so the offset is fixed and those numbers stay
 * within 2 to 27; {@link CronTest} holds the rest.
 */
class CronAgainstSpringTest {
    private static final int EXPRESSIONS = 3_000;
    private static final int RUNS_EACH = 5;
    private static final List<String> NO_NAMES = List.of();
    private static final List<String> MONTHS =
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final List<String> DAYS = List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");

    private final Random random = new Random(20_270_104);

    @Test
    void sixFieldsRunWhenSpringRunsThem() {
        int compared = 0;
        for (int i = 0; i < EXPRESSIONS; i++) {
            String text =
                    String.join(" ", field(0, 59), field(0, 59), field(0, 23), dayOfMonth(), month(), dayOfWeek());
            CronExpression spring = CronExpression.parse(text);
            if (spring.next(start()) != null) {
                compare(text, spring::next);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(EXPRESSIONS * 8 / 10);
    }

    @Test
    void fiveFieldsWithBothDaysRunWhenSpringRunsEither() {
        for (int i = 0; i < EXPRESSIONS / 3; i++) {
            String time = field(0, 59) + " " + field(0, 23);
            String ofMonth = range(1, 28, NO_NAMES);
            String month = month();
            String ofWeek = range(1, 6, DAYS);
            CronExpression first = CronExpression.parse(String.join(" ", "0", time, ofMonth, month, "*"));
            CronExpression second = CronExpression.parse(String.join(" ", "0", time, "*", month, ofWeek));
            compare(
                    String.join(" ", time, ofMonth, month, ofWeek),
                    after -> Collections.min(List.of(first.next(after), second.next(after))));
        }
    }

    private void compare(String text, UnaryOperator<ZonedDateTime> reference) {
        Cron cron = Cron.parse(text);
        for (int run = 0; run < RUNS_EACH; run++) {
            ZonedDateTime after = run % 2 == 0 ? start() : cron.next(start());
            assertWithMessage("\"%s\" after %s", text, after)
                    .that(cron.next(after))
                    .isEqualTo(reference.apply(after));
        }
    }

    private ZonedDateTime start() {
        return Instant.ofEpochMilli(random.nextLong(1_600_000_000_000L, 2_200_000_000_000L))
                .atZone(ZoneOffset.ofHours(random.nextInt(-12, 13)));
    }

    private String field(int min, int max) {
        return list(() -> item(min, max, NO_NAMES));
    }

    private String month() {
        return list(() -> item(1, 12, MONTHS));
    }

    private String dayOfMonth() {
        return random.nextInt(4) == 0
                ? "?"
                : list(() -> switch (random.nextInt(10)) {
                    case 0 -> "L";
                    case 1 -> "L-" + random.nextInt(2, 28);
                    case 2 -> "LW";
                    case 3 -> random.nextInt(2, 28) + "W";
                    default -> item(1, 31, NO_NAMES);
                });
    }

    private String dayOfWeek() {
        return random.nextInt(4) == 0
                ? "?"
                : list(() -> switch (random.nextInt(10)) {
                    case 0 -> value(random.nextInt(1, 8), DAYS) + "L";
                    case 1 -> value(random.nextInt(1, 8), DAYS) + "#" + random.nextInt(1, 6);
                    case 2 -> value(7, DAYS) + "-" + value(random.nextInt(1, 7), DAYS);
                    case 3 -> item(0, 6, NO_NAMES);
                    default -> item(1, 7, DAYS);
                });
    }

    private String list(Supplier<String> item) {
        return random.nextInt(4) == 0
                ? "*"
                : Stream.generate(item).limit(random.nextInt(1, 4)).collect(Collectors.joining(","));
    }

    private String item(int min, int max, List<String> names) {
        String step = "/" + random.nextInt(1, max);
        return switch (random.nextInt(6)) {
            case 0 -> "*" + step;
            case 1 -> value(random.nextInt(min, max + 1), names) + step;
            case 2 -> range(min, max, names);
            case 3 -> range(min, max, names) + step;
            default -> value(random.nextInt(min, max + 1), names);
        };
    }

    private String range(int min, int max, List<String> names) {
        int first = random.nextInt(min, max);
        return value(first, names) + "-" + value(random.nextInt(first, max + 1), names);
    }

    private String value(int value, List<String> names) {
        return names.isEmpty() || random.nextBoolean() ? Integer.toString(value) : names.get(value - 1);
    }
}
