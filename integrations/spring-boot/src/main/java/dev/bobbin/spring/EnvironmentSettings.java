package dev.bobbin.spring;

import dev.bobbin.rules.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Flattens the {@code bobbin.*} keys of an environment into one map, with Spring's order of sources and its placeholders.
 * Spring's binder cannot do that: it would split {@code BOBBIN_POOL_DB_READ_MAX_THREADS} at every underscore.
 */
final class EnvironmentSettings {
    /** Settings of which a stronger source's replaces a weaker one's, where one source could not give two. */
    private static final List<List<String>> RIVALS =
            List.of(List.of("maxthreads", "waitratio"), List.of("cron", "fixedrate", "fixeddelay"));

    private static final String CORE = "corethreads";

    private record Entry(String key, String value, int strength) {}

    /** By the letters of their keys. A source that spells a key in two ways has both, for Bobbin to compare. */
    private final Map<String, List<Entry>> entries = new LinkedHashMap<>();

    private EnvironmentSettings() {}

    static Map<String, String> read(ConfigurableEnvironment environment) {
        EnvironmentSettings merged = new EnvironmentSettings();
        List<PropertySource<?>> sources =
                environment.getPropertySources().stream().toList();
        for (int strength = 0; strength < sources.size(); strength++) {
            if (sources.get(sources.size() - 1 - strength) instanceof EnumerablePropertySource<?> source) {
                merged.add(source, strength);
            }
        }
        Map<String, String> settings = new HashMap<>();
        merged.entries.values().stream()
                .flatMap(List::stream)
                .forEach(entry -> settings.put(entry.key(), resolve(entry, environment)));
        merged.fitSizes(settings);
        return settings;
    }

    private void add(EnumerablePropertySource<?> source, int strength) {
        for (String name : source.getPropertyNames()) {
            if (!name.regionMatches(true, 0, "bobbin", 0, "bobbin".length())) {
                continue;
            }
            // Brackets are how Spring keeps the dots and capitals of a map's key.
            String key = name.replaceAll("\\.?\\[", ".").replace("]", "");
            String letters = Spelling.normalize(key);
            Object value = source.getProperty(name);
            if (value != null && !letters.startsWith("bobbindurable") && !isServiceLink(key, value)) {
                put(letters, new Entry(key, value.toString(), strength));
            }
        }
    }

    /** Kubernetes sets {@code BOBBIN_CONSOLE_PORT} to an address in every pod, if a service is named bobbin-console. */
    private static boolean isServiceLink(String key, Object value) {
        return !key.contains(".") && value.toString().startsWith("tcp://");
    }

    private void put(String letters, Entry entry) {
        for (List<String> rivals : RIVALS) {
            rivals.stream().filter(letters::endsWith).findAny().ifPresent(own -> {
                String owner = letters.substring(0, letters.length() - own.length());
                rivals.stream()
                        .filter(rival -> !rival.equals(own))
                        .forEach(rival -> entries.computeIfPresent(
                                owner + rival, (unused, all) -> all.get(0).strength() < entry.strength() ? null : all));
            });
        }
        List<Entry> earlier = entries.get(letters);
        if (earlier == null) {
            entries.put(letters, List.of(entry));
        } else if (earlier.get(0).strength() == entry.strength()) {
            entries.put(letters, List.of(earlier.get(0), entry));
        } else {
            // A workload's key names its pool, which a file spells better than a variable can.
            String key = letters.endsWith("workload") ? earlier.get(0).key() : entry.key();
            entries.put(letters, List.of(new Entry(key, entry.value(), entry.strength())));
        }
    }

    private static String resolve(Entry entry, ConfigurableEnvironment environment) {
        try {
            // A variable such as BOBBIN_HOME may be nobody's setting. One that is gets Bobbin's error for a bad value.
            return entry.key().contains(".")
                    ? environment.resolveRequiredPlaceholders(entry.value())
                    : environment.resolvePlaceholders(entry.value());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Setting " + Spelling.quote(entry.key()) + ": " + e.getMessage(), e);
        }
    }

    /** Where a core from one source is above a maximum from another, the weaker gives way. */
    private void fitSizes(Map<String, String> settings) {
        entries.forEach((letters, cores) -> {
            List<Entry> maxima = letters.endsWith(CORE)
                    ? entries.get(letters.substring(0, letters.length() - CORE.length()) + "maxthreads")
                    : null;
            if (maxima != null && maxima.get(0).strength() != cores.get(0).strength()) {
                String coreKey = cores.get(0).key();
                String maxKey = maxima.get(0).key();
                String core = settings.getOrDefault(coreKey, "").strip().replace("_", "");
                String max = settings.getOrDefault(maxKey, "").strip().replace("_", "");
                if (core.matches("\\d{1,9}")
                        && max.matches("\\d{1,9}")
                        && Integer.parseInt(core) > Integer.parseInt(max)) {
                    String stronger = maxima.get(0).strength() > cores.get(0).strength() ? max : core;
                    settings.put(coreKey, stronger);
                    settings.put(maxKey, stronger);
                }
            }
        });
    }
}
