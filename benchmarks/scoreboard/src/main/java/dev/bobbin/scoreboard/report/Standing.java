package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.board.Target;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Where Bobbin stands in one row at one thread count.
 *
 * @param others the peers and references that have a figure, best first
 * @param complete whether Bobbin and every peer have one
 */
public record Standing(Row row, int threads, OptionalDouble bobbin, List<Score> others, boolean complete) {
    /** One competitor's figure. */
    public record Score(String competitor, double figure) {}

    /** The outcome, as the tables word it. */
    public enum Verdict {
        MET("met"),
        MISSED("**missed**"),
        AHEAD("ahead"),
        BEHIND("**behind**"),
        INCOMPLETE("not measured");

        private final String text;

        Verdict(String text) {
            this.text = text;
        }

        boolean isLoss() {
            return this == MISSED || this == BEHIND;
        }

        String text() {
            return text;
        }
    }

    public static Standing of(Row row, int threads, Results results) {
        List<Score> others = new ArrayList<>();
        boolean complete = true;
        for (String competitor : row.competitors(results.jdk())) {
            OptionalDouble figure = results.get(row, threads, competitor);
            if (figure.isEmpty()) {
                complete &= row.references().contains(competitor) || row.isOutsider(competitor, threads);
            } else if (!competitor.equals(row.subject())) {
                others.add(new Score(competitor, figure.getAsDouble()));
            }
        }
        others.sort(Comparator.comparingDouble(Score::figure));
        return new Standing(row, threads, results.get(row, threads, row.subject()), others, complete);
    }

    /** At each of the row's thread counts; none if the row needs a later JDK. */
    static List<Standing> of(Row row, Results results) {
        return row.competitors(results.jdk()).isEmpty()
                ? List.of()
                : row.threads().stream()
                        .map(threads -> of(row, threads, results))
                        .toList();
    }

    Optional<Score> bestPeer() {
        return others.stream()
                .filter(score -> !row.references().contains(score.competitor()))
                .findFirst();
    }

    /** The best peer's figure over Bobbin's: above 1, Bobbin is ahead. */
    Optional<Double> ratio() {
        return bestPeer().filter(peer -> bobbin.isPresent()).map(peer -> peer.figure() / bobbin.getAsDouble());
    }

    /** Rounded down, so that a missed target never reads as reached. */
    String ratioText() {
        return ratio().map(ratio -> BigDecimal.valueOf(ratio).setScale(ratio < 10 ? 2 : 1, RoundingMode.DOWN) + "×")
                .orElse("");
    }

    Verdict verdict() {
        if (!complete) {
            return Verdict.INCOMPLETE;
        }
        double own = bobbin.orElseThrow();
        double peer = bestPeer().map(Score::figure).orElse(Double.NaN);
        if (row.target().equals(Target.NONE)) {
            return own <= peer ? Verdict.AHEAD : Verdict.BEHIND;
        }
        return row.target().isMet(own, peer) ? Verdict.MET : Verdict.MISSED;
    }
}
