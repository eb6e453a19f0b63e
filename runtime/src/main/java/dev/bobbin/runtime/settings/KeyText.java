package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.Optional;

/** A key as it was typed, its letters in no particular style, and where it came from. */
record KeyText(String text, String letters, Source source) {
    static final String PREFIX = "bobbin";

    static boolean mentionsBobbin(String key) {
        return bare(key).regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** {@code Properties.load} leaves a file's byte order mark on its first key: from a stream, as three characters. */
    static String bare(String key) {
        return key.replace("\uFEFF", "").replace("\u00EF\u00BB\u00BF", "").strip();
    }

    static KeyText of(String typed, Source source) {
        String text = bare(typed);
        return new KeyText(text, Spelling.normalize(text), source);
    }

    boolean startsWith(String start) {
        return letters.startsWith(start);
    }

    /** Whether the second word only starts as it should, as in {@code bobbin.pools.io.policy}. */
    boolean runsOn(String start) {
        int word = PREFIX.length() + 1;
        int end = start.length() + 1;
        return end < text.length()
                && Spelling.isSeparator(text.charAt(word - 1))
                && text.regionMatches(true, word, start, word - 1, end - word)
                && !Spelling.isSeparator(text.charAt(end));
    }

    /** The key as it was typed, less the letters of its start and end and the one separator next to each. */
    String between(String first, String last) {
        int start = 0;
        for (int seen = 0; seen < first.length() && start < text.length(); start++) {
            seen += Spelling.isSeparator(text.charAt(start)) ? 0 : 1;
        }
        int end = text.length();
        for (int seen = 0; seen < last.length() && end > start; end--) {
            seen += Spelling.isSeparator(text.charAt(end - 1)) ? 0 : 1;
        }
        if (start < end && Spelling.isSeparator(text.charAt(start))) {
            start++;
        }
        if (start < end && Spelling.isSeparator(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Offers a key, written as is usual in this source. */
    String suggest(Optional<String> key) {
        return key.map(meant -> " Did you mean " + Spelling.quote(source.spell(meant)) + "?")
                .orElse("");
    }
}
