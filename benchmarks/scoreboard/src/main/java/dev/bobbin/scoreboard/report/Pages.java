package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.board.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the headline into the performance page, and beside that page the chart and the page of all figures. */
public final class Pages {
    private static final String BEGIN = "<!-- begin generated -->\n";
    private static final String END = "<!-- end generated -->\n";
    private static final String CHART = "scoreboard.svg";
    private static final String INTRODUCTION = """
            # Scoreboard

            Every figure of the board. Less is better, and a ratio is the best peer's figure over Bobbin's.
            [Performance](performance.md) has the summary, [the competitors](performance.md#the-competitors) and
            [the method](performance.md#method). [The board](performance.md#running-the-board) writes this page.
            """;

    private Pages() {}

    /** Leaves what is outside the performance page's markers as it is. */
    public static void write(Path docs, List<Row> rows, List<Results> jdks) throws IOException {
        Path page = docs.resolve("performance.md");
        String text = Files.readString(page);
        int from = text.indexOf(BEGIN);
        int to = text.indexOf(END);
        if (from < 0 || to < from) {
            throw new IOException(page + " must have " + BEGIN.strip() + " and, after it, " + END.strip());
        }
        String headline = Headline.of(rows, jdks) + "\n![" + Chart.TITLE + "](" + CHART + ")\n";
        Files.writeString(page, text.substring(0, from) + BEGIN + "\n" + headline + "\n" + text.substring(to));
        Files.writeString(docs.resolve(CHART), Chart.of(rows, jdks));
        Files.writeString(docs.resolve("scoreboard.md"), everyFigure(rows, jdks));
    }

    private static String everyFigure(List<Row> rows, List<Results> jdks) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Results results : jdks) {
            page.append("\n## JDK %d\n\n%s\n".formatted(results.jdk(), results.machine()));
            for (Section section : Section.values()) {
                List<Standing> standings = rows.stream()
                        .filter(row -> row.section() == section)
                        .flatMap(row -> Standing.of(row, results).stream())
                        .toList();
                page.append(
                        "\n### %s on JDK %d\n\n%s".formatted(section.heading(), results.jdk(), Table.of(standings)));
            }
        }
        return page.toString();
    }
}
