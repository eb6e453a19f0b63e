package dev.bobbin.runtime.settings;

import dev.bobbin.pool.PoolSpec;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * Applies settings of the form {@code bobbin.pool.<name>.<setting>} to pool specs. Both methods return the specs in the
 * order given, or throw one {@link IllegalArgumentException} that names every entry at fault.
 */
public final class Settings {
    static final String PREFIX = "bobbin";

    private Settings() {}

    /**
     * Applies the builder's settings, the environment and the system properties, the later winning.
     *
     * @param warnings hears of entries in the last two that may be meant for another Bobbin
     */
    public static List<PoolSpec> atStartup(
            List<PoolSpec> defined,
            Map<String, String> builderSettings,
            Map<String, String> environment,
            Properties system,
            Consumer<String> warnings) {
        // Most programs have no settings, and should not pay for loading the rest of this package.
        if (!anyMentionsBobbin(builderSettings.keySet())
                && !anyMentionsBobbin(environment.keySet())
                && !anyMentionsBobbin(system.stringPropertyNames())) {
            return defined;
        }
        Reading reading = new Reading(defined);
        reading.read(Source.CODE, builderSettings);
        reading.read(Source.ENVIRONMENT, environment);
        reading.read(Source.SYSTEM_PROPERTIES, Reading.entriesOf(system));
        reading.warnings().forEach(warnings);
        return reading.specs();
    }

    /** Applies settings to the specs of running pools. */
    public static List<PoolSpec> apply(List<PoolSpec> current, Map<String, String> settings) {
        Reading reading = new Reading(current);
        reading.read(Source.CODE, settings);
        return reading.specs();
    }

    static boolean mentionsBobbin(String key) {
        return bare(key).regionMatches(true, 0, PREFIX, 0, PREFIX.length());
    }

    /** {@code Properties.load} leaves a file's byte order mark on its first key: from a stream, as three characters. */
    static String bare(String key) {
        return key.replace("\uFEFF", "").replace("\u00EF\u00BB\u00BF", "").strip();
    }

    private static boolean anyMentionsBobbin(Iterable<?> keys) {
        for (Object key : keys) {
            if (key instanceof String text && mentionsBobbin(text)) {
                return true;
            }
        }
        return false;
    }
}
