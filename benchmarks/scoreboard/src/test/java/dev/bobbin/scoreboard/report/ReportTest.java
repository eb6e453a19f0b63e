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
        Results results = results("timers", 50, 400, 2_500, 125);

        assertThat(Table.of(List.of(standing("timers", results))))
                .endsWith(
                        "| 2 | 50 ns | `netty` 125 ns | 2.50× | 2× | met | `jdk:scheduled` 400 ns; `jboss` 2,500 ns |\n");
    }

    @Test
    void aNarrowMissIsNotRoundedUpToTheTarget() throws IOException {
        Standing standing = standing("timers", results("timers", 1_000, 1_999, 5_000, 5_000));

        assertThat(standing.ratioText()).isEqualTo("1.99×");
        assertThat(standing.verdict()).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aRowWithoutOneOfItsPeersIsNeverMet() throws IOException {
        assertThat(verdict("timers", 1, 400, 400)).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aReferenceIsShownButNotHeldAgainstTheTarget() throws IOException {
        Results results = results("startup", 80e6, 500e6, 400e6, 40e6);

        assertThat(Table.of(List.of(standing("startup", results))))
                .endsWith(
                        "| 80 ms | `micronaut` 400 ms | 5.00× | 4× | met | `jdk:unbounded` 40 ms; `spring` 500 ms |\n");
    }

    @Test
    void aGuardAllowsAQuarterMoreAndNoMore() throws IOException {
        assertThat(verdict("cpu-execute", 125, 100)).isEqualTo(Verdict.MET);
        assertThat(verdict("cpu-execute", 126, 100)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aTieIsNotFewerBytes() throws IOException {
        assertThat(verdict("bytes", 72, 72, 99, 99, 99, 99, 99, 99)).isEqualTo(Verdict.MISSED);
        assertThat(verdict("bytes", 71, 72, 99, 99, 99, 99, 99, 99)).isEqualTo(Verdict.MET);
    }

    @Test
    void oneWakeUpMissesTheIdleGuard() throws IOException {
        assertThat(verdict("idle", 0)).isEqualTo(Verdict.MET);
        assertThat(verdict("idle", 1)).isEqualTo(Verdict.MISSED);
    }

    @Test
    void aLossShowsEvenWithoutATarget() throws IOException {
        assertThat(verdict("way-execute", 101, 100)).isEqualTo(Verdict.BEHIND);
        assertThat(verdict("way-execute", 99, 100)).isEqualTo(Verdict.AHEAD);
    }

    @Test
    void virtualThreadsCompeteOnlyWhereTheyExist() {
        assertThat(row("round-trip").competitors(17)).doesNotContain("virtual");
        assertThat(row("round-trip").competitors(25)).contains("virtual");
        assertThat(row("kind-virtual-small").competitors(17)).isEmpty();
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
        results("timers", 50, 400, 400, 400).save();
        results("idle", 0).save();

        Results kept = Results.all(folder).get(0);

        assertThat(standing("timers", kept).ratio()).hasValue(8.0);
        assertThat(standing("idle", kept).verdict()).isEqualTo(Verdict.MET);
    }

    @Test
    void onlyTheTextBetweenTheMarkersIsReplaced() throws Exception {
        String before = "Prose\n<!-- begin JDK 17 -->\n";
        String after = "<!-- end JDK 17 -->\n<!-- begin JDK 25 -->\nOther figures\n<!-- end JDK 25 -->\n";
        Path page = Files.writeString(folder.resolve("page.md"), before + "Stale\n" + after);

        Page.write(page, Board.rows(), results("timers", 800, 400, 400, 400));

        String text = Files.readString(page);
        assertThat(text).startsWith(before);
        assertThat(text).endsWith(after);
        assertThat(text).doesNotContain("Stale");
        assertThat(text).contains("| 0.50× | 2× | **missed** |");
        String chart = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("scoreboard-jdk17.svg").toFile())
                .getDocumentElement()
                .getTextContent();
        assertThat(chart).contains("0.50× missed");
    }

    @Test
    void aPageThatLostAMarkerIsLeftAlone() throws IOException {
        String text = "<!-- begin JDK 17 -->\nProse\n";
        Path page = Files.writeString(folder.resolve("page.md"), text);
        Results results = results("idle", 0);

        IOException refusal = assertThrows(IOException.class, () -> Page.write(page, Board.rows(), results));

        assertThat(refusal).hasMessageThat().contains("<!-- end JDK 17 -->");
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
