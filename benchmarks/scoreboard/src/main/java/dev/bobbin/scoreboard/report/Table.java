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

    static String of(List<Standing> standings) {
        return of(standings, false);
    }

    /** With ids in place of titles, as the command line takes them. */
    public static String withIds(List<Standing> standings) {
        return of(standings, true);
    }

    private static String of(List<Standing> standings, boolean withIds) {
        return HEAD
                + standings.stream().map(standing -> line(standing, withIds)).collect(joining());
    }

    private static String line(Standing standing, boolean withIds) {
        Row row = standing.row();
        List<String> cells = List.of(
                withIds ? row.id() : row.title(),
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
        return line(cells);
    }

    static String line(List<String> cells) {
        return cells.stream().collect(joining(" | ", "| ", " |\n"));
    }

    private static String cell(Row row, Score score) {
        return "`" + score.competitor() + "` " + row.figure().format(score.figure());
    }
}
