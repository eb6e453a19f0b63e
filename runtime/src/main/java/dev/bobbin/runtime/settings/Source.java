package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.Locale;

/** Where settings come from, weakest first. */
enum Source {
    CODE(1, "Setting"),
    ENVIRONMENT(2, "Environment variable"),
    SYSTEM_PROPERTIES(3, "System property");

    private final int strength;
    private final String noun;

    Source(int strength, String noun) {
        this.strength = strength;
        this.noun = noun;
    }

    /** Above zero, and higher for the source that wins. */
    int strength() {
        return strength;
    }

    /** Whether every Bobbin in the process reads this source, so that an entry may be meant for another. */
    boolean isShared() {
        return this != CODE;
    }

    String describe(String key) {
        return noun + " " + Spelling.quote(key);
    }

    /** The key as it is usually written in this source. */
    String spell(String key) {
        return this == ENVIRONMENT ? key.toUpperCase(Locale.ROOT).replaceAll("[-. ]", "_") : key;
    }
}
