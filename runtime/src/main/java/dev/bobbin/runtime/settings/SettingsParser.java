package dev.bobbin.runtime.settings;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One pass over the sources of settings. */
final class SettingsParser {
    private record Given(Source source, String key, Object value) {}

    private final Settings before;
    private final boolean running;
    private final Map<Source, Map<String, String>> sources = new EnumMap<>(Source.class);
    private final Map<String, PoolChanges> pools = new LinkedHashMap<>();
    private final MethodSettings methods;
    private final Map<GlobalSetting, Given> globals = new EnumMap<>(GlobalSetting.class);
    private final Set<List<Object>> givenAtStart;
    private final Faults faults = new Faults();

    SettingsParser(Settings before, List<PoolSpec> specs, boolean running) {
        this.before = before;
        this.running = running;
        this.methods = new MethodSettings((MethodSettings) before.methods());
        this.givenAtStart = new HashSet<>(before.givenAtStart());
        for (PoolSpec spec : specs) {
            pools.put(spec.name(), new PoolChanges(spec));
        }
    }

    /** Reads the three sources, the later winning. */
    Settings parseAll(
            Map<String, String> code, Map<String, String> environment, Properties system, Consumer<String> warnings) {
        add(Source.CODE, code);
        add(Source.ENVIRONMENT, environment);
        add(Source.SYSTEM_PROPERTIES, entriesOf(system));
        return parse(warnings);
    }

    /** The entries, with those of the defaults. */
    private static Map<String, String> entriesOf(Properties properties) {
        Map<String, String> entries = new HashMap<>();
        for (String key : properties.stringPropertyNames()) {
            entries.put(key, properties.getProperty(key, ""));
        }
        return entries;
    }

    void add(Source source, Map<?, ?> entries) {
        // Sorted, so that not even the messages depend on the map's order.
        Map<String, String> sorted = new TreeMap<>();
        entries.forEach((key, value) -> {
            if (key instanceof String text && KeyText.mentionsBobbin(text)) {
                sorted.put(text, value == null ? "" : ValueParser.unwrap(value.toString()));
            }
        });
        sources.put(source, sorted);
    }

    Settings parse(Consumer<String> warnings) {
        definePools();
        sources.forEach((source, entries) -> {
            methods.nextSource();
            entries.forEach((key, value) -> read(source, key, value, warnings));
        });
        faults.throwIfAny();

        List<PoolSpec> specs = new ArrayList<>();
        pools.values().forEach(changes -> faults.check(() -> specs.add(changes.result())));
        methods.finish(specs, faults);
        faults.throwIfAny();
        Map<Object, Object> others = new HashMap<>(before.others());
        globals.forEach((setting, given) -> others.put(setting, given.value()));
        return new Settings(
                List.copyOf(specs),
                before.poolDefaults(),
                methods.isEmpty() && !running ? null : methods,
                (Duration) global(GlobalSetting.DRAIN_TIMEOUT),
                (boolean) global(GlobalSetting.SHUTDOWN_HOOK),
                (String) global(GlobalSetting.JMX),
                (boolean) global(GlobalSetting.FLIGHT_RECORDER),
                Map.copyOf(others),
                Set.copyOf(givenAtStart));
    }

    /** Comes first, so that any source can give values to a pool that another defines. The weakest spells its name. */
    private void definePools() {
        List<String> known = List.copyOf(pools.keySet());
        Set<String> defined = new HashSet<>();
        sources.forEach((source, entries) -> {
            for (String key : entries.keySet()) {
                if (SettingKey.read(key, source, known) instanceof SettingKey.NewPool pool
                        && defined.add(Spelling.normalize(pool.name()))) {
                    // Its workload is then set as any pool's is, which brings the right sizes.
                    faults.check(
                            source.describe(key),
                            () -> pools.put(pool.name(), new PoolChanges(before.newPool(pool.name()))));
                }
            }
        });
    }

    private void read(Source source, String text, String value, Consumer<String> warnings) {
        SettingKey key = SettingKey.read(text, source, pools.keySet());
        String origin = source.describe(text);
        if (key instanceof SettingKey.OfPool of) {
            faults.check(origin, () -> requireNonNull(pools.get(of.pool())).add(of.setting(), source, text, value));
        } else if (key instanceof SettingKey.OfMethod of) {
            methods.add(of.method(), of.setting(), value, origin, faults);
        } else if (key instanceof SettingKey.Global global && !isServiceLink(source, value)) {
            faults.check(origin, () -> setGlobal(global.setting(), source, text, value));
        } else if (key instanceof SettingKey.Wrong wrong) {
            faults.add(origin, wrong.problem());
        } else if (key instanceof SettingKey.Unknown unknown && source.isShared()) {
            warnings.accept(origin + " is ignored: " + unknown.problem());
        } else if (key instanceof SettingKey.Unknown unknown) {
            faults.add(origin, unknown.problem());
        }
    }

    /** Kubernetes sets {@code BOBBIN_CONSOLE_PORT} to an address in every pod, if a service is named bobbin-console. */
    private static boolean isServiceLink(Source source, String value) {
        return source == Source.ENVIRONMENT && value.startsWith("tcp://");
    }

    private void setGlobal(GlobalSetting setting, Source source, String key, String text) {
        Object value = setting.read(text, before.jmxName());
        if (running) {
            // A file that is reloaded whole repeats what it said at start, even where the environment overrode it.
            if (!value.equals(before.valueOf(setting)) && !givenAtStart.contains(List.of(setting, value))) {
                throw new IllegalArgumentException("it is read at start only, so it cannot change"
                        + (setting == GlobalSetting.CONSOLE_TOKEN ? "" : " to " + Spelling.quote(text))
                        + " now. Put it back, or restart the application.");
            }
            return;
        }
        givenAtStart.add(List.of(setting, value));
        Given earlier = globals.put(setting, new Given(source, key, value));
        if (earlier != null && earlier.source() == source && !earlier.value().equals(value)) {
            throw new IllegalArgumentException(
                    Spelling.quote(earlier.key()) + " is the same setting, and has another value. Remove one of them.");
        }
    }

    private Object global(GlobalSetting setting) {
        Given given = globals.get(setting);
        return given == null ? before.valueOf(setting) : given.value();
    }
}
