package dev.bobbin.scoreboard.report;

import static java.util.stream.Collectors.joining;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.board.Section;
import dev.bobbin.scoreboard.report.Standing.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The ratios of the main rows with the JDKs side by side, and a line for each other section that names its losses. */
final class Headline {
    private Headline() {}

    static String of(List<Row> rows, List<Results> jdks) {
        List<String> head = new ArrayList<>(List.of("Workload", "Threads", "Target"));
        jdks.forEach(results -> head.add("JDK " + results.jdk()));
        StringBuilder table = new StringBuilder(Table.line(head) + "|---|" + "--:|".repeat(head.size() - 1) + "\n");
        StringBuilder rest = new StringBuilder("\n");
        for (Section section : Section.values()) {
            List<Row> own =
                    rows.stream().filter(row -> row.section() == section).toList();
            if (section.isHeadline()) {
                table.append("| *").append(section.heading()).append("* |").append(" |".repeat(head.size() - 1));
                table.append('\n')
                        .append(own.stream().map(row -> line(row, jdks)).collect(joining()));
            } else {
                jdks.forEach(results -> rest.append(summary(section, own, results)));
            }
        }
        return table.append(rest).toString();
    }

    private static String line(Row row, List<Results> jdks) {
        String threads = row.threads().stream()
                .filter(count -> count != Row.UNSIZED)
                .map(String::valueOf)
                .collect(joining(" / "));
        List<String> cells =
                new ArrayList<>(List.of(row.title(), threads, row.target().text()));
        for (Results results : jdks) {
            cells.add(Standing.of(row, results).stream().map(Headline::ratio).collect(joining(" / ")));
        }
        return Table.line(cells);
    }

    private static String ratio(Standing standing) {
        if (standing.verdict() == Verdict.INCOMPLETE) {
            return "–";
        }
        return standing.verdict().isLoss() ? "**" + standing.ratioText() + " ✗**" : standing.ratioText();
    }

    private static String summary(Section section, List<Row> rows, Results results) {
        List<Standing> measured = rows.stream()
                .flatMap(row -> Standing.of(row, results).stream())
                .filter(standing -> standing.verdict() != Verdict.INCOMPLETE)
                .toList();
        List<Standing> losses = measured.stream()
                .filter(standing -> standing.verdict().isLoss())
                .toList();
        String named = losses.stream()
                .map(standing -> standing.row().title())
                .distinct()
                .collect(joining("; ", " Not so: ", "."));
        return "- [%s on JDK %d](scoreboard.md#%s-on-jdk-%2$d): %d of %d measured are on target, or ahead where there is none.%s\n"
                .formatted(
                        section.heading(),
                        results.jdk(),
                        section.heading().toLowerCase(Locale.ROOT).replace(' ', '-'),
                        measured.size() - losses.size(),
                        measured.size(),
                        losses.isEmpty() ? "" : named);
    }
}
