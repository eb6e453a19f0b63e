package dev.bobbin.scoreboard.board;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One line of the board, for each of its thread counts.
 *
 * @param threads the pool sizes; {@link #UNSIZED} where the competitors choose their own
 * @param subject the competitor that stands for Bobbin
 * @param peers those of which the best is held against the target
 * @param outsiders peers that are too far behind to be run every time; one that has a figure counts as any peer does
 * @param onlyAt peers that are outsiders at every pool size but the one given
 * @param references those that are only shown
 * @param firstJdk the feature release of the JDK that the row needs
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
        List<String> outsiders,
        Map<String, Integer> onlyAt,
        List<String> references,
        Target target,
        int firstJdk) {
    public static final int UNSIZED = 0;

    /** The first JDK that has them. */
    static final int VIRTUAL_THREADS = 21;

    /** Starts a row that times plain Bobbin, with 2 and 32 threads or, for a feature, with 2. */
    static Builder in(Section section, String id, String title) {
        return new Builder(section, id, title);
    }

    /** Those that can run on a feature release of the JDK, Bobbin first; none if the row needs a later one. */
    public List<String> competitors(int jdk) {
        if (jdk < firstJdk) {
            return List.of();
        }
        return Stream.of(List.of(subject), peers, references, outsiders)
                .flatMap(List::stream)
                .filter(competitor -> jdk >= VIRTUAL_THREADS || !competitor.endsWith("virtual"))
                .toList();
    }

    public boolean isOutsider(String competitor, int poolSize) {
        return outsiders.contains(competitor)
                || (threads.contains(poolSize) && onlyAt.getOrDefault(competitor, poolSize) != poolSize);
    }

    /** Whether a name is this row's section, its id, or the start of its id up to a hyphen. */
    public boolean answersTo(String name) {
        String clean = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
        return section.name().equalsIgnoreCase(clean) || id.equals(clean) || id.startsWith(clean + "-");
    }

    /** The parts of a row that most rows leave as they are. */
    static final class Builder {
        private final Section section;
        private final String id;
        private final String title;
        private final Map<String, Integer> onlyAt = new HashMap<>();
        private Figure figure = Figure.TIME;
        private List<Integer> threads;
        private String subject = "bobbin";
        private List<String> peers = List.of();
        private List<String> references = List.of();
        private List<String> outsiders = List.of();
        private Target target = Target.NONE;
        private int firstJdk;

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

        Builder threads(Integer... counts) {
            this.threads = List.of(counts);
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

        /** Makes outsiders of those that are not among the peers. */
        Builder outsiders(String... field) {
            this.outsiders = List.of(field);
            return this;
        }

        Builder onlyAt(int poolSize, String peer) {
            onlyAt.put(peer, poolSize);
            return this;
        }

        Builder since(int jdk) {
            this.firstJdk = jdk;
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
            return target(new Target(Target.Kind.RATIO, ratio));
        }

        Row of(Workload workload) {
            List<String> rest =
                    outsiders.stream().filter(name -> !peers.contains(name)).toList();
            return new Row(
                    section,
                    id,
                    title,
                    workload.warmUp(workload.warmUp() * section.warmUp()),
                    figure,
                    threads,
                    subject,
                    peers,
                    rest,
                    Map.copyOf(onlyAt),
                    references,
                    target,
                    firstJdk);
        }
    }
}
