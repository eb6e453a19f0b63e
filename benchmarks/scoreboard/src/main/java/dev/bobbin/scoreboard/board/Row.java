package dev.bobbin.scoreboard.board;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One line of the board, for each of its thread counts.
 *
 * @param threads the pool sizes; {@link #UNSIZED} where the competitors choose their own
 * @param subject the competitor that stands for Bobbin
 * @param peers those of which the best is held against the target
 * @param references those that are only shown
 */
public record Row(
        Section section,
        String id,
        String title,
        Workload workload,
        Figure figure,
        List<Integer> threads,
        String subject,
        List<String> peers,
        List<String> references,
        Target target) {
    public static final int UNSIZED = 0;

    /** Starts a row that times plain Bobbin, with 2 and 32 threads or, for a feature, with 2. */
    static Builder in(Section section, String id, String title) {
        return new Builder(section, id, title);
    }

    /** Those that can run on a feature release of the JDK, Bobbin first; none if Bobbin itself cannot. */
    public List<String> competitors(int jdk) {
        if (!runsOn(subject, jdk)) {
            return List.of();
        }
        return Stream.of(List.of(subject), peers, references)
                .flatMap(List::stream)
                .filter(competitor -> runsOn(competitor, jdk))
                .toList();
    }

    /** Whether a name is this row's section, its id, or the start of its id up to a hyphen. */
    public boolean answersTo(String name) {
        String clean = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return section.name().equalsIgnoreCase(clean) || id.equals(clean) || id.startsWith(clean + "-");
    }

    private static boolean runsOn(String competitor, int jdk) {
        if (competitor.equals("forkjoin:joining")) {
            // On 25 it hangs, with one worker blocked in join and another idle.
            return jdk < 25;
        }
        return jdk >= 21 || !competitor.endsWith("virtual");
    }

    /** The parts of a row that most rows leave as they are. */
    static final class Builder {
        private final Section section;
        private final String id;
        private final String title;
        private Figure figure = Figure.TIME;
        private List<Integer> threads;
        private String subject = "bobbin";
        private List<String> peers = List.of();
        private List<String> references = List.of();
        private Target target = Target.NONE;

        private Builder(Section section, String id, String title) {
            this.section = section;
            this.id = id;
            this.title = title;
            this.threads = section == Section.FEATURES ? List.of(2) : List.of(2, 32);
        }

        Builder figure(Figure figure) {
            this.figure = figure;
            return this;
        }

        Builder threads(int count) {
            this.threads = List.of(count);
            return this;
        }

        Builder subject(String subject) {
            this.subject = subject;
            return this;
        }

        Builder peers(String... peers) {
            this.peers = List.of(peers);
            return this;
        }

        Builder references(String... references) {
            this.references = List.of(references);
            return this;
        }

        Builder target(Target target) {
            this.target = target;
            return this;
        }

        Builder target(double ratio) {
            return target(Target.atLeast(ratio));
        }

        Row of(Workload workload) {
            return new Row(section, id, title, workload, figure, threads, subject, peers, references, target);
        }
    }
}
