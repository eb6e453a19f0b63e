package dev.bobbin.runtime.inspect;

import dev.bobbin.runtime.failure.FailureHistory;
import dev.bobbin.snapshot.FailureGroup;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/** Turns the groups of failures into text of a bounded size. */
final class FailureTexts {
    private static final int MAX_LINE = 1_000;
    private static final int MAX_LINES = 100;
    private static final int MAX_CAUSES = 5;

    /** Only a new failure is worth printing a stack for. Groups are equal to themselves alone. */
    private final Map<FailureHistory.Group, FailureGroup> printed = new WeakHashMap<>();

    synchronized List<FailureGroup> of(List<FailureHistory.Group> groups) {
        return groups.stream()
                .map(group -> printed.compute(
                        group, (same, view) -> view != null && view.count() == group.count() ? view : print(group)))
                .sorted(Comparator.comparing(FailureGroup::last).reversed())
                .toList();
    }

    private static FailureGroup print(FailureHistory.Group group) {
        long count = group.count();
        Throwable example = group.example();
        String message = "";
        List<String> stack = List.of();
        try {
            if (example != null) {
                message = messageOf(example);
                stack = stackOf(example);
            }
        } catch (Throwable brokenException) {
            message = "(It cannot be printed.)";
        }
        return new Views.OfFailures(
                group.pool, group.task, group.type, count, Instant.ofEpochMilli(group.lastMillis()), message, stack);
    }

    /** The causes share the lines, so that a deep stack does not crowd out the root cause. */
    private static List<String> stackOf(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable next = failure; next != null && chain.size() < MAX_CAUSES; next = next.getCause()) {
            chain.add(next);
        }
        List<String> lines = new ArrayList<>();
        for (Throwable each : chain) {
            String message = messageOf(each);
            lines.add((lines.isEmpty() ? "" : "Caused by: ")
                    + each.getClass().getName()
                    + (message.isEmpty() ? "" : ": " + message));
            Arrays.stream(each.getStackTrace())
                    .limit(MAX_LINES / chain.size() - 1)
                    .forEach(frame -> lines.add("\tat " + frame));
        }
        return List.copyOf(lines);
    }

    private static String messageOf(Throwable failure) {
        String message = Objects.toString(failure.getMessage(), "");
        return message.substring(0, Math.min(message.length(), MAX_LINE));
    }
}
