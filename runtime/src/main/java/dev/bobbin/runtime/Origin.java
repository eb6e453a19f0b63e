package dev.bobbin.runtime;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.settings.Settings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;

/** What the builder knew, that a Bobbin needs again later. */
record Origin(Map<String, PoolSpec> pools, List<Object> customizers, boolean readsEnvironment) {
    /** Returns the built-in pools, replaced by the definitions and then by the overrides. */
    static Map<String, PoolSpec> declare(
            List<PoolSpec> definitions, List<PoolSpec> overrides, List<UnaryOperator<PoolSpec>> defaults) {
        Map<String, PoolSpec> specs = new LinkedHashMap<>();
        specs.put("cpu", Settings.withDefaults(PoolSpec.cpu("cpu"), defaults));
        specs.put("io", Settings.withDefaults(PoolSpec.io("io"), defaults));
        specs.putAll(byName(definitions, "by @Pool. Remove one, or give one override = true"));
        specs.putAll(byName(overrides, "by Builder.pool or @Pool(override = true). Remove one"));
        return specs;
    }

    Map<String, String> environment() {
        return readsEnvironment ? System.getenv() : Map.of();
    }

    Properties properties() {
        return readsEnvironment ? System.getProperties() : new Properties();
    }

    private static Map<String, PoolSpec> byName(List<PoolSpec> level, String howAndFix) {
        Map<String, PoolSpec> specs = new LinkedHashMap<>();
        for (PoolSpec spec : level) {
            if (specs.put(spec.name(), spec) != null) {
                throw new IllegalStateException(
                        "Pool " + Spelling.quote(spec.name()) + " is defined twice " + howAndFix + ".");
            }
        }
        return specs;
    }
}
