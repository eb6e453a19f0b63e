package dev.bobbin.scoreboard.report;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.scoreboard.board.Board;
import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.report.Standing.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path folder;

    @Test
    void theRatioIsAgainstTheBestPeer() throws IOException {
        Results results = results("timers-brief", 50, 400, 125, 2_500);

        assertThat(Table.of(List.of(standing("timers-brief", results))))
                .endsWith(
                        "| 2 | 50 ns | `netty` 125 ns | 2.50× | 2× | met | `jdk:scheduled` 400 ns; `jboss` 2,500 ns |\n");
    }

    @Test
    void aNarrowMissIsNotRoundedUpToTheTarget() throws IOException {
        Standing standing = standing("timers-brief", results("timers-brief", 1_000, 1_999, 5_000, 5_000));

        assertThat(standing.ratioText()).isEqualTo("1.99×");
        assertThat(standing.verdict()).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aRowWithoutOneOfItsPeersIsNeverMet() throws IOException {
        assertThat(verdict("timers-brief", 1, 400)).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aReferenceIsShownButNotHeldAgainstTheTarget() throws IOException {
        Results results = results("startup", 50e6, 400e6, 40e6, 500e6);

        assertThat(Table.of(List.of(standing("startup", results))))
                .endsWith(
                        "| 50 ms | `micronaut` 400 ms | 8.00× | 7× | met | `jdk:unbounded` 40 ms; `spring` 500 ms |\n");
    }

    @Test
    void aGuardAllowsAQuarterMoreAndNoMore() throws IOException {
        assertThat(verdict("cpu-execute", 125, 100)).isEqualTo(Verdict.MET);
        assertThat(verdict("cpu-execute", 126, 100)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void anOutsiderNeedsNoFigureButCountsIfItHasOne() throws IOException {
        assertThat(verdict("timers-brief", 100, 400, 400)).isEqualTo(Verdict.MET);
        assertThat(verdict("timers-brief", 100, 400, 400, 150)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aPeerMayBeAnOutsiderAtOneOfTheRowsPoolSizes() {
        assertThat(row("million").isOutsider("jboss", 32)).isTrue();
        assertThat(row("million").isOutsider("jboss", 2)).isFalse();
        assertThat(row("million").isOutsider("jboss", 8)).isFalse();
        assertThat(row("million").isOutsider("forkjoin", 32)).isFalse();
    }

    @Test
    void aFullPoolHasAHundredNanosecondsApartFromTheException() throws IOException {
        assertThat(verdict("full-discard", 99, 3)).isEqualTo(Verdict.MET);
        assertThat(verdict("full-discard", 100, 300)).isEqualTo(Verdict.MISSED);
        assertThat(verdict("full-abort", 1_099, 1_000)).isEqualTo(Verdict.MET);
        assertThat(verdict("full-abort", 1_100, 1_000)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void oneWakeUpMissesTheIdleGuard() throws IOException {
        assertThat(verdict("idle", 0)).isEqualTo(Verdict.MET);
        assertThat(verdict("idle", 1)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aLossShowsEvenWithoutATarget() throws IOException {
        assertThat(verdict("full-block", 101, 100)).isEqualTo(Verdict.BEHIND);
        assertThat(verdict("full-block", 99, 100)).isEqualTo(Verdict.AHEAD);
    }

    @Test
    void virtualThreadsCompeteOnlyWhereTheyExist() {
        assertThat(row("round-trip").competitors(17)).doesNotContain("virtual");
        assertThat(row("round-trip").competitors(25)).contains("virtual");
        assertThat(row("virtual").competitors(17)).isEmpty();
    }

    @Test
    void rowsAreChosenByIdByPrefixOrBySection() {
        assertThat(Board.rows().stream().map(Row::id).toList()).containsNoDuplicates();
        assertThat(Board.rows().stream()
                        .filter(row -> row.answersTo(" Fan_Out "))
                        .map(Row::id)
                        .toList())
                .containsExactly("fan-out-8", "fan-out-256");
        assertThat(row("idle").answersTo("guards")).isTrue();
        assertThat(row("idle").answersTo("id")).isFalse();
    }

    @Test
    void rerunningOneRowKeepsTheOthers() throws IOException {
        results("timers-brief", 50, 400, 400, 400).save();
        results("idle", 0).save();

        Results kept = Results.all(folder).get(0);

        assertThat(standing("timers-brief", kept).ratio()).hasValue(8.0);
        assertThat(standing("idle", kept).verdict()).isEqualTo(Verdict.MET);
    }

    @Test
    void clearingARowLeavesItsOtherThreadCounts() throws IOException {
        Results results = results("paging", 1, 2, 3);
        results.put(row("paging"), 32, "bobbin", 4);

        results.clear(row("paging"), 2);

        assertThat(results.get(row("paging"), 2, "forkjoin").isPresent()).isFalse();
        assertThat(results.get(row("paging"), 32, "bobbin").orElseThrow()).isEqualTo(4);
    }

    @Test
    void theHeadlineHasTheJdksSideBySideAndMarksTheMisses() throws IOException {
        Results newer = Results.open(folder, 25);
        newer.put(row("metrics-mdc"), 32, "bobbin:metrics-mdc", 100);
        newer.put(row("metrics-mdc"), 32, "spring:metrics-mdc", 300);

        assertThat(Headline.of(Board.rows(), List.of(results("metrics-mdc", 100, 150), newer)))
                .contains("Spring with both | 2 / 32 | 2× | **1.50× ✗** / – | – / 3.00× |\n");
    }

    @Test
    void theHeadlineNamesAGuardThatIsMissed() throws IOException {
        results("cpu-execute", 100, 100).save();

        assertThat(Headline.of(Board.rows(), List.of(results("idle", 1))))
                .contains("1 of 2 measured are on target, or ahead where there is none. Not so: Wake-ups of an idle");
    }

    @Test
    void onlyTheTextBetweenTheMarkersIsReplaced() throws Exception {
        String before = "Prose\n<!-- begin generated -->\n";
        String after = "<!-- end generated -->\nMore prose\n";
        Path page = Files.writeString(folder.resolve("performance.md"), before + "Stale\n" + after);

        Pages.write(folder, Board.rows(), List.of(results("timers-brief", 800, 400, 400)));

        String text = Files.readString(page);
        assertThat(text).startsWith(before);
        assertThat(text).endsWith(after);
        assertThat(text).doesNotContain("Stale");
        assertThat(Files.readString(folder.resolve("scoreboard.md"))).contains("| 0.50× | 2× | **missed** |");
        String chart = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("scoreboard.svg").toFile())
                .getDocumentElement()
                .getTextContent();
        assertThat(chart).contains("0.50× missed");
    }

    @Test
    void aPageThatLostAMarkerIsLeftAlone() throws IOException {
        String text = "<!-- begin generated -->\nProse\n";
        Path page = Files.writeString(folder.resolve("performance.md"), text);
        List<Results> results = List.of(results("idle", 0));

        IOException refusal = assertThrows(IOException.class, () -> Pages.write(folder, Board.rows(), results));

        assertThat(refusal).hasMessageThat().contains("<!-- end generated -->");
        assertThat(Files.readString(page)).isEqualTo(text);
    }

    private Verdict verdict(String id, double... figures) throws IOException {
        return standing(id, results(id, figures)).verdict();
    }

    /** Gives the figures to the row's competitors in their order, Bobbin first. */
    private Results results(String id, double... figures) throws IOException {
        Row row = row(id);
        Results results = Results.open(folder, 17);
        for (int i = 0; i < figures.length; i++) {
            results.put(row, row.threads().get(0), row.competitors(17).get(i), figures[i]);
        }
        return results;
    }

    private static Standing standing(String id, Results results) {
        return Standing.of(row(id), row(id).threads().get(0), results);
    }

    private static Row row(String id) {
        return Board.rows().stream()
                .filter(row -> row.id().equals(id))
                .findFirst()
                .orElseThrow();
    }
}
