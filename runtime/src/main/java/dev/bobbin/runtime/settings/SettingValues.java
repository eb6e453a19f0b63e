package dev.bobbin.runtime.settings;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Durations;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodSpec;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings in force, as the keys and the text that would set them. */
public final class SettingValues {
    private SettingValues() {}

    /** Leaves out {@code wait-ratio}, which is only a way to say how many threads. */
    public static Map<String, String> of(PoolSpec spec) {
        Map<String, String> values = new LinkedHashMap<>();
        for (PoolSetting setting : PoolSetting.values()) {
            Object value = setting.get(spec);
            if (value != null) {
                values.put(setting.key(), text(value));
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /** Takes the declarations of one method. */
    public static Map<String, String> of(List<MethodSpec> specs) {
        Map<String, String> values = new LinkedHashMap<>();
        for (MethodSetting setting : MethodSetting.values()) {
            for (MethodSpec spec : specs) {
                if (setting.part.isIn(spec)) {
                    values.putIfAbsent(setting.key(), text(setting.get(spec)));
                }
            }
        }
        return Collections.unmodifiableMap(values);
    }

    public static String prefixOf(MethodId method) {
        return "bobbin.method." + method.type() + "." + method.name() + ".";
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Duration time) {
            return Durations.format(time);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
        return value == null ? "" : value.equals(Integer.MAX_VALUE) ? "unbounded" : value.toString();
    }
}
