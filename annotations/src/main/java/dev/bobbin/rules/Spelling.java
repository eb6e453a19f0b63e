package dev.bobbin.rules;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** Compares names as people type them, and shows their text in messages. */
public final class Spelling {
    private static final int MAX_QUOTED = 120;

    /** Comparing two names takes time and memory in the product of their lengths, so longer ones get no guess. */
    private static final int MAX_COMPARED = 200;

    private Spelling() {}

    /** Returns the text in lower case without {@code - _ .} or spaces, so that all styles of one name are equal. */
    public static String normalize(String text) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!isSeparator(c)) {
                kept.append(c);
            }
        }
        return kept.toString().toLowerCase(Locale.ROOT);
    }

    /** Whether the character only divides the words of a name. */
    public static boolean isSeparator(char c) {
        return c == '-' || c == '_' || c == '.' || Character.isWhitespace(c);
    }

    /**
     * Returns the candidate that the text is most likely a slip for, if any is close. Of equally close candidates the
     * alphabetically first wins, so the answer does not depend on their order.
     */
    public static Optional<String> nearest(String text, Collection<String> candidates) {
        String typed = normalize(text);
        String best = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            int slips = slips(typed, normalize(candidate));
            if (slips < least || (best != null && slips == least && candidate.compareTo(best) < 0)) {
                best = candidate;
                least = slips;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Returns {@code Did you mean "x"?} after a space, or nothing if no candidate is close. */
    public static String didYouMean(String text, Collection<String> candidates) {
        Optional<String> nearest = nearest(text, candidates);
        return nearest.isPresent() ? " Did you mean " + quote(nearest.get()) + "?" : "";
    }

    /** Returns the text in double quotes, on one line, with invisible characters escaped, and cut to a readable length. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < Math.min(text.length(), MAX_QUOTED); i++) {
            char c = text.charAt(i);
            if (isInvisible(c)) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append(text.length() > MAX_QUOTED ? "...\"" : "\"").toString();
    }

    /** Pasted text brings no-break and zero-width spaces, which would make a rejected value look right. */
    private static boolean isInvisible(char c) {
        return Character.isISOControl(c)
                || (c != ' ' && Character.isSpaceChar(c))
                || Character.getType(c) == Character.FORMAT;
    }

    /** The number of edits between the two, or {@code Integer.MAX_VALUE} if they are too many for a slip. */
    private static int slips(String typed, String meant) {
        if (Math.max(typed.length(), meant.length()) > MAX_COMPARED) {
            return Integer.MAX_VALUE;
        }
        int lengthGap = Math.abs(typed.length() - meant.length());
        if (Math.min(typed.length(), meant.length()) >= 3 && (meant.contains(typed) || typed.contains(meant))) {
            return lengthGap;
        }
        int tolerated = Math.max(1, (meant.length() + 1) / 2);
        int edits = lengthGap > tolerated ? lengthGap : edits(typed, meant);
        return edits <= tolerated ? edits : Integer.MAX_VALUE;
    }

    /** Counts insertions, deletions, replacements and swaps of neighbours. */
    private static int edits(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
