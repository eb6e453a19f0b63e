package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.board.Target;
import dev.bobbin.scoreboard.report.Standing.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The main rows as an SVG bar chart, each from its worst ratio to its best over the JDKs and thread counts. The scale
 * is logarithmic around 1, so that a loss is as long as the same win.
 */
final class Chart {
    static final String TITLE = "Bobbin against the best peer";

    private static final int WIDTH = 960;
    private static final int TOP = 78;
    private static final int LINE = 20;
    private static final int LEFT = 390;
    private static final int RIGHT = 790;
    private static final double LEAST = 0.25;
    private static final double MOST = 64;
    private static final String MET = "#2b6cb0";
    private static final String MISSED = "#dd6b20";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Row> rows, List<Results> jdks) {
        return new Chart()
                .draw(rows.stream()
                        .filter(row -> row.section().isHeadline())
                        .map(row -> worstFirst(row, jdks))
                        .filter(standings -> !standings.isEmpty())
                        .toList());
    }

    private static List<Standing> worstFirst(Row row, List<Results> jdks) {
        return jdks.stream()
                .flatMap(results -> Standing.of(row, results).stream())
                .filter(standing -> standing.verdict() != Verdict.INCOMPLETE)
                .sorted(Comparator.comparing(standing -> standing.ratio().orElseThrow()))
                .toList();
    }

    private String draw(List<List<Standing>> lines) {
        int bottom = TOP + lines.size() * LINE;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='sans-serif' font-size='12' fill='#1a202c'>",
                WIDTH, bottom + 12);
        add("<title>%s</title>", TITLE);
        add("<rect width='%d' height='%d' fill='#fff'/>", WIDTH, bottom + 12);
        add("<text x='12' y='24' font-size='15' font-weight='bold'>%s</text>", TITLE);
        add(
                "<text x='12' y='43' fill='#4a5568'>Right of 1× Bobbin is ahead. A bar ends at the worst ratio over the JDKs and pool sizes, and a dot is the best. A black mark is the target.</text>");
        for (double ratio = LEAST; ratio <= MOST; ratio *= 2) {
            add("<path d='M%.1f %dV%d' stroke='%s'/>", x(ratio), TOP - 2, bottom, ratio == 1 ? "#718096" : "#e2e8f0");
            add(
                    "<text x='%.1f' y='%d' text-anchor='middle' fill='#4a5568'>%s×</text>",
                    x(ratio), TOP - 8, String.valueOf(ratio).replace(".0", ""));
        }
        for (int i = 0; i < lines.size(); i++) {
            List<Standing> line = lines.get(i);
            bar(line.get(0), line.get(line.size() - 1), TOP + i * LINE);
        }
        return svg.append("</svg>\n").toString();
    }

    private void bar(Standing worst, Standing best, int y) {
        Row row = worst.row();
        boolean lost = worst.verdict().isLoss();
        double end = x(worst.ratio().orElseThrow());
        add("<text x='12' y='%d'>%s</text>", y + 14, escape(row.title().replace("`", "")));
        add(
                "<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>",
                Math.min(end, x(1)), y + 4, Math.abs(end - x(1)), lost ? MISSED : MET);
        add(
                "<circle cx='%.1f' cy='%d' r='3' fill='#fff' stroke='#4a5568'/>",
                x(best.ratio().orElseThrow()), y + 10);
        if (row.target().kind() == Target.Kind.RATIO) {
            add(
                    "<path d='M%.1f %dv16' stroke='#000' stroke-width='2'/>",
                    x(row.target().value()), y + 2);
        }
        String range = worst.equals(best) ? worst.ratioText() : worst.ratioText() + " to " + best.ratioText();
        add(
                "<text x='%d' y='%d'>%s</text>",
                RIGHT + 12, y + 14, range + (lost ? " " + worst.verdict().name().toLowerCase(Locale.ROOT) : ""));
    }

    private static double x(double ratio) {
        double onScale = Math.max(LEAST, Math.min(MOST, ratio));
        return LEFT + (RIGHT - LEFT) * Math.log(onScale / LEAST) / Math.log(MOST / LEAST);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
