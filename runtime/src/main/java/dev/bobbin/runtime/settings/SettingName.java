package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A row of one of the three tables of settings, as a key names it. */
sealed interface SettingName permits PoolSetting, MethodSetting, GlobalSetting {
    /** The enum constant's name. */
    String name();

    /** The name as the docs write it: {@code max-threads}. */
    default String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The name in no particular style: {@code maxthreads}. */
    default String letters() {
        return Spelling.normalize(name());
    }

    /** What other libraries call this setting. These are not accepted, but lead to the right suggestion. */
    default List<String> otherNames() {
        return List.of();
    }

    static List<String> keys(SettingName[] table) {
        return Arrays.stream(table).map(SettingName::key).sorted().toList();
    }

    /** Returns the key of the row that the text is most likely a slip for. */
    static Optional<String> nearest(String text, SettingName[] table) {
        Map<String, String> keys = new HashMap<>();
        for (SettingName setting : table) {
            keys.put(setting.key(), setting.key());
            setting.otherNames().forEach(name -> keys.put(name, setting.key()));
        }
        return Spelling.nearest(text, keys.keySet()).map(keys::get);
    }
}
