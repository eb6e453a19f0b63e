package dev.bobbin.runtime.settings;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** One pass over the sources of settings, which gathers every fault so that all can be fixed at one go. */
final class Reading {
    private static final int MOST_FAULTS_SHOWN = 20;

    private final Map<String, PoolChanges> pools = new LinkedHashMap<>();
    private final List<String> faults = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    Reading(List<PoolSpec> specs) {
        for (PoolSpec spec : specs) {
            pools.put(spec.name(), new PoolChanges(spec));
        }
    }

    /** The entries, with those of the defaults. */
    static Map<String, String> entriesOf(Properties properties) {
        Map<String, String> entries = new HashMap<>();
        for (String key : properties.stringPropertyNames()) {
            entries.put(key, properties.getProperty(key, ""));
        }
        return entries;
    }

    /** Reads one source. Sources must come weakest first. */
    void read(Source source, Map<?, ?> entries) {
        // Sorted, so that not even the messages depend on the map's order.
        Map<String, String> sorted = new TreeMap<>();
        entries.forEach((key, value) -> {
            if (key instanceof String text && Settings.mentionsBobbin(text)) {
                sorted.put(text, value == null ? "" : value.toString().strip());
            }
        });
        sorted.forEach((key, value) -> read(source, key, value));
    }

    List<String> warnings() {
        return warnings;
    }

    List<PoolSpec> specs() {
        throwAnyFaults();
        List<PoolSpec> specs = new ArrayList<>();
        for (PoolChanges changes : pools.values()) {
            try {
                specs.add(changes.result());
            } catch (IllegalArgumentException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }
        throwAnyFaults();
        return List.copyOf(specs);
    }

    private void read(Source source, String text, String value) {
        Key key = Key.read(text, source, pools.keySet());
        if (key instanceof Key.Valid valid) {
            try {
                requireNonNull(pools.get(valid.pool())).add(valid.setting(), source, text, value);
            } catch (IllegalArgumentException e) {
                faults.add(source.describe(text) + ": " + e.getMessage());
            }
        } else if (key instanceof Key.Wrong wrong) {
            faults.add(source.describe(text) + ": " + wrong.problem());
        } else if (key instanceof Key.Unknown unknown && source.isShared()) {
            warnings.add(source.describe(text) + " is ignored: " + unknown.problem());
        } else if (key instanceof Key.Unknown unknown) {
            faults.add(source.describe(text) + ": " + unknown.problem());
        }
    }

    private void throwAnyFaults() {
        if (faults.size() == 1) {
            throw new IllegalArgumentException(faults.get(0));
        }
        if (!faults.isEmpty()) {
            List<String> shown = faults.subList(0, Math.min(faults.size(), MOST_FAULTS_SHOWN));
            throw new IllegalArgumentException(faults.size() + " settings are wrong, so none was applied:\n  "
                    + String.join("\n  ", shown) + (shown.size() < faults.size() ? "\n  ..." : ""));
        }
    }
}
