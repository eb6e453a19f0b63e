package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a key means. Separators say nothing certain ({@code BOBBIN_POOL_DB_READ_MAX_THREADS}), so a key is read without
 * them, from both ends: a fixed start, a known setting at the end, and the pool's name in between.
 */
sealed interface Key {
    /** A key that is none of Bobbin's business. */
    record Foreign() implements Key {}

    /** A setting of one of these pools. */
    record Valid(String pool, Setting setting) implements Key {}

    /** A key that means nothing here, but might to other code that reads the same source. */
    record Unknown(String problem) implements Key {}

    /** A key that is wrong whoever reads it. */
    record Wrong(String problem) implements Key {}

    String START = "bobbinpool";

    static Key read(String text, Source source, Collection<String> pools) {
        if (!Settings.mentionsBobbin(text)) {
            return new Foreign();
        }
        String key = Settings.bare(text);
        String letters = Spelling.normalize(key);
        Optional<Setting> setting = Arrays.stream(Setting.values())
                .filter(candidate -> letters.endsWith(Spelling.normalize(candidate.name())))
                .findAny();
        if (letters.startsWith(START)) {
            return setting.isPresent() ? withSetting(key, setting.get(), source, pools) : misspelt(key, source, pools);
        }
        if (setting.isPresent() && key.startsWith("_", Settings.PREFIX.length()) && source == Source.ENVIRONMENT) {
            return misspelt(key, source, pools);
        }
        if (!key.startsWith(".", Settings.PREFIX.length())) {
            return new Foreign(); // Such as BOBBIN_HOME.
        }
        Wrong wrong = misspelt(key, source, pools);
        return setting.isPresent() ? wrong : new Unknown(wrong.problem());
    }

    private static Key withSetting(String key, Setting setting, Source source, Collection<String> pools) {
        String name =
                between(key, START.length(), Spelling.normalize(setting.name()).length());
        List<String> matches = named(name, pools);
        if (matches.size() == 1 || matches.contains(name)) {
            return new Valid(matches.size() == 1 ? matches.get(0) : name, setting);
        }
        if (!matches.isEmpty()) {
            return new Wrong("it could mean any of the pools " + quoted(matches)
                    + ". Write the pool's name exactly, or rename one of them.");
        }
        // The dots of bobbin.pool.io.rejection-policy show that the setting is at fault, not a pool "io.rejection".
        String rest = between(key, START.length(), 0);
        int dot = rest.lastIndexOf('.');
        boolean knownPoolBeforeDot =
                dot > 0 && !named(rest.substring(0, dot), pools).isEmpty();
        if (knownPoolBeforeDot || runsOn(key)) {
            return misspelt(key, source, pools);
        }
        return new Unknown("there is no pool " + Spelling.quote(name) + "."
                + suggest(Spelling.nearest(name, pools).map(pool -> source.spell(pool, setting)))
                + " The pools are " + quoted(pools) + ".");
    }

    /** Whether the key's second word only starts with "pool", as in {@code bobbin.pools.io.policy}. */
    private static boolean runsOn(String key) {
        return Spelling.isSeparator(key.charAt("bobbin".length()))
                && key.regionMatches(true, "bobbin.".length(), "pool", 0, "pool".length())
                && !Spelling.isSeparator(key.charAt("bobbin.pool".length()));
    }

    private static Wrong misspelt(String key, Source source, Collection<String> pools) {
        return new Wrong("there is no such setting." + suggest(nearest(key, source, pools))
                + " A key is bobbin.pool.<name>.<setting>, and the settings are " + String.join(", ", Setting.keys())
                + ".");
    }

    /** If the key is right up to its setting, only that is guessed: the part in common would drown the difference. */
    private static Optional<String> nearest(String key, Source source, Collection<String> pools) {
        String letters = Spelling.normalize(key);
        Optional<String> named = pools.stream()
                .filter(pool -> letters.startsWith(START + Spelling.normalize(pool)))
                .max(Comparator.comparingInt(pool -> Spelling.normalize(pool).length()));
        if (named.isPresent()) {
            String pool = named.get();
            String rest =
                    letters.substring(START.length() + Spelling.normalize(pool).length());
            return Setting.nearest(rest).map(setting -> source.spell(pool, setting));
        }
        Map<String, String> keysByEnding = new HashMap<>();
        for (String pool : pools) {
            for (Setting setting : Setting.values()) {
                keysByEnding.put("pool." + pool + "." + setting.key(), source.spell(pool, setting));
            }
        }
        return Spelling.nearest(key.substring(Settings.PREFIX.length()), keysByEnding.keySet())
                .map(keysByEnding::get);
    }

    private static List<String> named(String name, Collection<String> pools) {
        String letters = Spelling.normalize(name);
        return pools.stream()
                .filter(pool -> Spelling.normalize(pool).equals(letters))
                .toList();
    }

    /** The key as it was typed, less that many letters at each end and the one separator next to them. */
    private static String between(String key, int leading, int trailing) {
        int start = 0;
        for (int seen = 0; seen < leading; start++) {
            seen += Spelling.isSeparator(key.charAt(start)) ? 0 : 1;
        }
        int end = key.length();
        for (int seen = 0; seen < trailing && end > start; end--) {
            seen += Spelling.isSeparator(key.charAt(end - 1)) ? 0 : 1;
        }
        if (start < end && Spelling.isSeparator(key.charAt(start))) {
            start++;
        }
        if (start < end && Spelling.isSeparator(key.charAt(end - 1))) {
            end--;
        }
        return key.substring(start, end);
    }

    private static String suggest(Optional<String> key) {
        return key.map(text -> " Did you mean " + Spelling.quote(text) + "?").orElse("");
    }

    private static String quoted(Collection<String> pools) {
        return String.join(", ", pools.stream().map(Spelling::quote).toList());
    }
}
