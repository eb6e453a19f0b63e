package dev.bobbin.runtime.settings;

import java.util.Collection;
import java.util.Optional;

/**
 * What a key means. Separators say nothing certain ({@code BOBBIN_POOL_DB_READ_MAX_THREADS}), so a key is read without
 * them, from both ends: a fixed start, a known setting at the end, and the name of a pool or a method in between.
 */
sealed interface SettingKey {
    /** A key that is none of Bobbin's business. */
    record Foreign() implements SettingKey {}

    /** A setting of one of these pools. */
    record OfPool(String pool, PoolSetting setting) implements SettingKey {}

    /** The workload of a pool that is not one of these, which defines it. */
    record NewPool(String name) implements SettingKey {}

    /** A setting of a method, which may or may not exist. */
    record OfMethod(String method, MethodSetting setting) implements SettingKey {}

    record Global(GlobalSetting setting) implements SettingKey {}

    /** A key that means nothing here, but might to other code that reads the same source. */
    record Unknown(String problem) implements SettingKey {}

    /** A key that is wrong whoever reads it. */
    record Wrong(String problem) implements SettingKey {}

    /** Reads a key that {@linkplain KeyText#mentionsBobbin mentions Bobbin}. */
    static SettingKey read(String text, Source source, Collection<String> pools) {
        KeyText key = KeyText.of(text, source);
        if (key.startsWith(MethodKeys.START)) {
            return MethodKeys.read(key);
        }
        if (key.startsWith(PoolKeys.START)) {
            return PoolKeys.read(key, pools);
        }
        String rest = key.letters().substring(KeyText.PREFIX.length());
        for (GlobalSetting setting : GlobalSetting.values()) {
            if (rest.equals(setting.letters())) {
                return new Global(setting);
            }
        }
        boolean dotted = key.text().startsWith(".", KeyText.PREFIX.length());
        boolean variable = source == Source.ENVIRONMENT && key.text().startsWith("_", KeyText.PREFIX.length());
        if (!dotted && !variable) {
            return new Foreign();
        }
        Optional<String> global = SettingName.nearest(rest, GlobalSetting.values())
                // BOBBIN_PORT or BOBBIN_HOST is more likely some other program's.
                .filter(name -> dotted || !name.startsWith("console.") || rest.startsWith("con"))
                .map(name -> "bobbin." + name);
        if (global.isEmpty() && PoolKeys.settingAtEnd(key).isPresent()) {
            return PoolKeys.misspelt(key, pools);
        }
        if (global.isEmpty() && !dotted) {
            return new Foreign(); // Such as BOBBIN_HOME.
        }
        return new Unknown("there is no such setting." + key.suggest(global.or(() -> PoolKeys.nearest(key, pools)))
                + " A key is bobbin.pool.<name>.<setting>, bobbin.method.<Type>.<method>.<setting>, or bobbin. and one"
                + " of " + String.join(", ", SettingName.keys(GlobalSetting.values())) + ".");
    }
}
