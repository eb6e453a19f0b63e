package dev.bobbin.runtime.settings;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers what is wrong with settings, so that all can be fixed at one go. */
final class Faults {
    private static final int MAX_SHOWN = 20;

    private final Set<String> messages = new LinkedHashSet<>();

    void add(String origin, String problem) {
        messages.add(origin.isEmpty() ? problem : origin + ": " + problem);
    }

    /** Runs a step whose message names the keys at fault. */
    void check(Runnable step) {
        check("", step);
    }

    /** Runs a step for one key, and returns whether it passed. */
    boolean check(String origin, Runnable step) {
        try {
            step.run();
            return true;
        } catch (IllegalArgumentException e) {
            add(origin, String.valueOf(e.getMessage()));
            return false;
        }
    }

    void throwIfAny() {
        if (messages.size() == 1) {
            throw new IllegalArgumentException(messages.iterator().next());
        }
        if (!messages.isEmpty()) {
            throw new IllegalArgumentException(messages.size() + " settings are wrong, so none was applied:\n  "
                    + messages.stream().limit(MAX_SHOWN).collect(Collectors.joining("\n  "))
                    + (messages.size() > MAX_SHOWN ? "\n  ..." : ""));
        }
    }
}
