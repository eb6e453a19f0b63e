package dev.bobbin.scoreboard.report;

import dev.bobbin.scoreboard.board.Row;
import dev.bobbin.scoreboard.report.Standing.Verdict;
import java.util.List;
import java.util.Locale;

/** Ratios as an SVG bar chart. The scale is logarithmic around 1, so that a loss is as long as the same win. */
final class Chart {
    private static final int WIDTH = 900;
    private static final int TOP = 78;
    private static final int LINE = 20;
    private static final int LEFT = 370;
    private static final int RIGHT = 790;
    private static final double LEAST = 0.25;
    private static final double MOST = 32;
    private static final String MET = "#2b6cb0";
    private static final String MISSED = "#dd6b20";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(String title, List<Standing> standings) {
        List<Standing> shown = standings.stream()
                .filter(standing -> standing.verdict() != Verdict.INCOMPLETE)
                .toList();
        return new Chart().draw(title, shown);
    }

    private String draw(String title, List<Standing> standings) {
        int bottom = TOP + standings.size() * LINE;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='sans-serif' font-size='12' fill='#1a202c'>",
                WIDTH, bottom + 12);
        add("<title>%s</title>", escape(title));
        add("<rect width='%d' height='%d' fill='#fff'/>", WIDTH, bottom + 12);
        add("<text x='12' y='24' font-size='15' font-weight='bold'>%s</text>", escape(title));
        add(
                "<text x='12' y='43' fill='#4a5568'>The best peer's figure over Bobbin's. Right of 1× Bobbin is ahead. A black mark is the target.</text>");
        add("<text x='%d' y='%d' text-anchor='end' fill='#4a5568'>threads</text>", LEFT - 22, TOP - 8);
        for (double ratio = LEAST; ratio <= MOST; ratio *= 2) {
            add("<path d='M%.1f %dV%d' stroke='%s'/>", x(ratio), TOP - 2, bottom, ratio == 1 ? "#718096" : "#e2e8f0");
            add(
                    "<text x='%.1f' y='%d' text-anchor='middle' fill='#4a5568'>%s×</text>",
                    x(ratio), TOP - 8, String.valueOf(ratio).replace(".0", ""));
        }
        for (int i = 0; i < standings.size(); i++) {
            Standing standing = standings.get(i);
            int y = TOP + i * LINE;
            if (i == 0 || !standings.get(i - 1).row().equals(standing.row())) {
                add(
                        "<text x='12' y='%d'>%s</text>",
                        y + 14, escape(standing.row().title().replace("`", "")));
            }
            bar(standing, y);
        }
        return svg.append("</svg>\n").toString();
    }

    private void bar(Standing standing, int y) {
        if (standing.threads() != Row.UNSIZED) {
            add(
                    "<text x='%d' y='%d' text-anchor='end' fill='#4a5568'>%d</text>",
                    LEFT - 22, y + 14, standing.threads());
        }
        boolean met = standing.verdict() == Verdict.MET;
        double end = x(standing.ratio().orElseThrow());
        add(
                "<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>",
                Math.min(end, x(1)), y + 4, Math.abs(end - x(1)), met ? MET : MISSED);
        add(
                "<path d='M%.1f %dv16' stroke='#000' stroke-width='2'/>",
                x(standing.row().target().ratio()), y + 2);
        add("<text x='%d' y='%d'>%s</text>", RIGHT + 12, y + 14, standing.ratioText() + (met ? "" : " missed"));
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
