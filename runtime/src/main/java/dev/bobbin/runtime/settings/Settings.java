package dev.bobbin.runtime.settings;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.method.MethodOverrides;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything that settings can change. Each way of applying them returns the result, or throws one {@link
 * IllegalArgumentException} that names every entry at fault.
 *
 * @param pools in the order given, followed by any that settings define
 * @param methods null until there is a setting for a method
 * @param jmxName empty for no JMX
 * @param others the global settings that were given, for those that the builder has no method for
 * @param givenAtStart each global setting that was read at start, with its value, even if another source won
 */
public record Settings(
        List<PoolSpec> pools,
        List<UnaryOperator<PoolSpec>> poolDefaults,
        @Nullable MethodOverrides methods,
        Duration drainTimeout,
        boolean shutdownHook,
        String jmxName,
        boolean flightRecorder,
        Map<Object, Object> others,
        Set<List<Object>> givenAtStart) {
    /** Returns what the code asks for, before any setting. */
    public static Settings declared(
            List<PoolSpec> pools,
            List<UnaryOperator<PoolSpec>> poolDefaults,
            Duration drainTimeout,
            boolean shutdownHook,
            String jmxName,
            boolean flightRecorder) {
        return new Settings(
                pools, poolDefaults, null, drainTimeout, shutdownHook, jmxName, flightRecorder, Map.of(), Set.of());
    }

    /**
     * Applies the builder's settings, the environment and the system properties, the later winning.
     *
     * @param warnings hears of entries in the last two that may be meant for another Bobbin
     */
    public Settings atStartup(
            Map<String, String> builderSettings,
            Map<String, String> environment,
            Properties system,
            Consumer<String> warnings) {
        // Most programs have no settings, and should not pay for loading the rest of this package.
        if (!anyMentionsBobbin(builderSettings.keySet())
                && !anyMentionsBobbin(environment.keySet())
                && !anyMentionsBobbin(system.stringPropertyNames())) {
            return this;
        }
        return new SettingsParser(this, pools, false).parseAll(builderSettings, environment, system, warnings);
    }

    /** Applies settings to a Bobbin that is running, whose pools may have been changed in other ways meanwhile. */
    public Settings whileRunning(List<PoolSpec> running, Map<String, String> settings) {
        SettingsParser parser = new SettingsParser(this, running, true);
        parser.add(Source.CODE, settings);
        return parser.parse(warning -> {});
    }

    /**
     * As {@link #whileRunning}, but starts again from the declared pools and from methods without settings. A pool that was
     * not declared stays, with its workload's values.
     */
    public Settings replacing(
            List<PoolSpec> running,
            Map<String, PoolSpec> declared,
            Map<String, String> settings,
            Map<String, String> environment,
            Properties system,
            Consumer<String> warnings) {
        List<PoolSpec> fresh = running.stream()
                .map(pool -> Objects.requireNonNullElseGet(
                        declared.get(pool.name()), () -> newPool(pool.name()).workload(pool.workload())))
                .toList();
        Settings bare = new Settings(
                pools, poolDefaults, null, drainTimeout, shutdownHook, jmxName, flightRecorder, others, givenAtStart);
        return new SettingsParser(bare, fresh, true).parseAll(settings, environment, system, warnings);
    }

    /** The spec from which a pool that settings define starts. */
    PoolSpec newPool(String name) {
        return withDefaults(PoolSpec.io(name), poolDefaults);
    }

    /** Applies the builder's defaults to a pool that no code defines. */
    public static PoolSpec withDefaults(PoolSpec usual, List<UnaryOperator<PoolSpec>> defaults) {
        PoolSpec spec = usual;
        for (UnaryOperator<PoolSpec> change : defaults) {
            spec = change.apply(spec);
            if (!spec.name().equals(usual.name())) {
                throw new IllegalArgumentException("Builder.poolDefaults turned pool " + Spelling.quote(usual.name())
                        + " into " + Spelling.quote(spec.name()) + ". Start from the spec that it is given.");
            }
        }
        return spec;
    }

    public boolean showKeys() {
        return !others.isEmpty() && (boolean) valueOf(GlobalSetting.SHOW_KEYS);
    }

    /** Returns null unless a port is set. */
    public @Nullable ConsoleSettings console() {
        if (others.isEmpty() || valueOf(GlobalSetting.CONSOLE_PORT).equals(GlobalSetting.NO_PORT)) {
            return null;
        }
        return new ConsoleSettings(
                (int) valueOf(GlobalSetting.CONSOLE_PORT),
                textOrNull(GlobalSetting.CONSOLE_HOST),
                textOrNull(GlobalSetting.CONSOLE_TOKEN),
                (boolean) valueOf(GlobalSetting.CONSOLE_ALLOW_CHANGES));
    }

    private @Nullable String textOrNull(GlobalSetting setting) {
        String text = (String) valueOf(setting);
        return text.isEmpty() ? null : text;
    }

    Object valueOf(GlobalSetting setting) {
        return switch (setting) {
            case DRAIN_TIMEOUT -> drainTimeout;
            case SHUTDOWN_HOOK -> shutdownHook;
            case JMX -> jmxName;
            case FLIGHT_RECORDER -> flightRecorder;
            case SHOW_KEYS, CONSOLE_ALLOW_CHANGES -> others.getOrDefault(setting, false);
            case CONSOLE_PORT -> others.getOrDefault(setting, GlobalSetting.NO_PORT);
            case CONSOLE_HOST, CONSOLE_TOKEN -> others.getOrDefault(setting, "");
        };
    }

    private static boolean anyMentionsBobbin(Iterable<?> keys) {
        for (Object key : keys) {
            if (key instanceof String text && text.toLowerCase(Locale.ROOT).contains(KeyText.PREFIX)) {
                return true;
            }
        }
        return false;
    }
}
