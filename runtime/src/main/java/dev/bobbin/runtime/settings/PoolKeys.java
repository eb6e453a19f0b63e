package dev.bobbin.runtime.settings;

import dev.bobbin.rules.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads {@code bobbin.pool.<name>.<setting>}. */
final class PoolKeys {
    static final String START = "bobbinpool";

    private PoolKeys() {}

    static SettingKey read(KeyText key, Collection<String> pools) {
        Optional<PoolSetting> setting = settingAtEnd(key);
        return setting.isPresent() ? withSetting(key, setting.get(), pools) : misspelt(key, pools);
    }

    static Optional<PoolSetting> settingAtEnd(KeyText key) {
        return Arrays.stream(PoolSetting.values())
                .filter(setting -> key.letters().endsWith(setting.letters()))
                .findAny();
    }

    static SettingKey misspelt(KeyText key, Collection<String> pools) {
        return new SettingKey.Wrong("there is no such setting." + key.suggest(nearest(key, pools))
                + " A key is bobbin.pool.<name>.<setting>, and the settings are "
                + String.join(", ", SettingName.keys(PoolSetting.values())) + ".");
    }

    /** If the key is right up to its setting, only that is guessed: the part in common would drown the difference. */
    static Optional<String> nearest(KeyText key, Collection<String> pools) {
        Optional<String> named = pools.stream()
                .filter(pool -> key.startsWith(START + Spelling.normalize(pool)))
                .max(Comparator.comparingInt(pool -> Spelling.normalize(pool).length()));
        if (named.isPresent()) {
            String pool = named.get();
            String rest = key.letters()
                    .substring(START.length() + Spelling.normalize(pool).length());
            return SettingName.nearest(rest, PoolSetting.values()).map(setting -> keyOf(pool, setting));
        }
        List<String> endings = new ArrayList<>();
        for (String pool : pools) {
            for (PoolSetting setting : PoolSetting.values()) {
                endings.add(keyOf(pool, setting.key()).substring(KeyText.PREFIX.length()));
            }
        }
        return Spelling.nearest(key.text().substring(KeyText.PREFIX.length()), endings)
                .map(KeyText.PREFIX::concat);
    }

    private static SettingKey withSetting(KeyText key, PoolSetting setting, Collection<String> pools) {
        String name = key.between(START, setting.letters());
        List<String> matches = named(name, pools);
        if (matches.size() == 1 || matches.contains(name)) {
            return new SettingKey.OfPool(matches.size() == 1 ? matches.get(0) : name, setting);
        }
        if (!matches.isEmpty()) {
            return new SettingKey.Wrong("it could mean any of the pools " + quoted(matches)
                    + ". Write the pool's name exactly, or rename one of them.");
        }
        // The dots of bobbin.pool.io.rejection-policy show that the setting is at fault, not a pool "io.rejection".
        String rest = key.between(START, "");
        int dot = rest.lastIndexOf('.');
        if ((dot > 0 && !named(rest.substring(0, dot), pools).isEmpty()) || key.runsOn(START)) {
            return misspelt(key, pools);
        }
        if (setting == PoolSetting.WORKLOAD) {
            // A variable's capitals and underscores say nothing of how the name is written in code.
            boolean capitals = key.text().equals(key.text().toUpperCase(Locale.ROOT));
            return new SettingKey.NewPool(
                    capitals ? name.toLowerCase(Locale.ROOT).replace('_', '-') : name);
        }
        return new SettingKey.Unknown("there is no pool " + Spelling.quote(name) + "."
                + key.suggest(Spelling.nearest(name, pools).map(pool -> keyOf(pool, setting.key())))
                + " The pools are " + quoted(pools) + "; giving another a workload defines it.");
    }

    private static List<String> named(String name, Collection<String> pools) {
        String letters = Spelling.normalize(name);
        return pools.stream()
                .filter(pool -> Spelling.normalize(pool).equals(letters))
                .toList();
    }

    private static String keyOf(String pool, String setting) {
        return "bobbin.pool." + pool + "." + setting;
    }

    private static String quoted(Collection<String> pools) {
        return String.join(", ", pools.stream().map(Spelling::quote).toList());
    }
}
