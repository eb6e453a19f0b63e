package dev.bobbin.scoreboard.report;

import static java.util.stream.Collectors.joining;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.report.Standing.Score;
import java.util.List;

/** Standings as a Markdown table. */
public final class Table {
    private static final String HEAD = """
            | Workload | Threads | Bobbin | Best peer | Ratio | Target | Result | The others |
            |---|--:|--:|---|--:|--:|---|---|
            """;

    private Table() {}

    public static String of(List<Standing> standings) {
        return HEAD + standings.stream().map(Table::line).collect(joining());
    }

    private static String line(Standing standing) {
        Row row = standing.row();
        List<String> cells = List.of(
                row.title(),
                standing.threads() == Row.UNSIZED ? "" : String.valueOf(standing.threads()),
                standing.bobbin().isPresent()
                        ? row.figure().format(standing.bobbin().getAsDouble())
                        : "",
                standing.bestPeer().map(peer -> cell(row, peer)).orElse(""),
                standing.ratioText(),
                row.target().text(),
                standing.verdict().text(),
                standing.others().stream()
                        .filter(other ->
                                standing.bestPeer().filter(other::equals).isEmpty())
                        .map(other -> cell(row, other))
                        .collect(joining("; ")));
        return cells.stream().collect(joining(" | ", "| ", " |\n"));
    }

    private static String cell(Row row, Score score) {
        return "`" + score.competitor() + "` " + row.figure().format(score.figure());
    }
}
