package dev.bobbin.consumers;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A block of code in the docs: its import lines, and a body in which {@code // ...} stands for lines left out. */
record Snippet(Set<String> imports, String body) {
    private static final Pattern GAP = Pattern.compile("^// \\.\\.\\.$", Pattern.MULTILINE);
    private static final Pattern STRING_OR_COMMENT = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*\"|//.*");

    /** Reads a block, or a whole source file, without regard to indentation and blank lines. */
    static Snippet of(String code) {
        List<String> lines =
                code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        return new Snippet(
                lines.stream().filter(Snippet::isImport).collect(toCollection(TreeSet::new)),
                lines.stream().filter(line -> !isImport(line)).collect(joining("\n")));
    }

    boolean isExcerptOf(Snippet source) {
        int from = 0;
        for (String part : GAP.splitAsStream(body).map(String::strip).toList()) {
            from = source.body.indexOf(part, from);
            if (from < 0) {
                return false;
            }
            from += part.length();
        }
        return true;
    }

    /** Whether the body has the simple name that this line imports. */
    boolean uses(String importLine) {
        String name = importLine.substring(importLine.lastIndexOf('.') + 1, importLine.length() - 1);
        String code = STRING_OR_COMMENT.matcher(body).replaceAll("");
        return Pattern.compile("(?<![\\w.])" + Pattern.quote(name) + "\\b")
                .matcher(code)
                .find();
    }

    private static boolean isImport(String line) {
        return line.startsWith("import ") && line.endsWith(";");
    }
}
