package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.board.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes one JDK's tables between its markers in the performance page, and its chart beside the page. */
public final class Page {
    private Page() {}

    /** Leaves the rest of the page as it is. A JDK that has no markers yet gets them at the end. */
    public static void write(Path page, List<Row> rows, Results results) throws IOException {
        String begin = "<!-- begin JDK " + results.jdk() + " -->\n";
        String end = "<!-- end JDK " + results.jdk() + " -->\n";
        String text = Files.readString(page);
        if (!text.contains(begin) && !text.contains(end)) {
            text += "\n" + begin + end;
        }
        int from = text.indexOf(begin);
        int to = text.indexOf(end);
        if (from < 0 || to < from) {
            throw new IOException(page + " must have " + begin.strip() + " and, after it, " + end.strip());
        }
        String chart = "scoreboard-jdk" + results.jdk() + ".svg";
        String title = "Bobbin against the best peer on JDK " + results.jdk();
        Files.writeString(page.resolveSibling(chart), Chart.of(title, standings(Section.BOARD, rows, results)));

        StringBuilder part = new StringBuilder("## JDK " + results.jdk() + "\n\n" + results.machine() + "\n\n");
        part.append("![").append(title).append("](").append(chart).append(")\n");
        for (Section section : Section.values()) {
            List<Standing> standings = standings(section, rows, results);
            if (standings.stream().anyMatch(standing -> standing.bobbin().isPresent())) {
                part.append("\n### ")
                        .append(section.heading())
                        .append(" on JDK ")
                        .append(results.jdk())
                        .append("\n\n");
                part.append(Table.of(standings));
            }
        }
        Files.writeString(page, text.substring(0, from) + begin + part + "\n" + text.substring(to));
    }

    private static List<Standing> standings(Section section, List<Row> rows, Results results) {
        return rows.stream()
                .filter(row -> row.section() == section
                        && !row.competitors(results.jdk()).isEmpty())
                .flatMap(row -> row.threads().stream().map(threads -> Standing.of(row, threads, results)))
                .toList();
    }
}
