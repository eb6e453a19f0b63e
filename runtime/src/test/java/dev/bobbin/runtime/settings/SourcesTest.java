package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** The three sources that are read at start-up, together. */
class SourcesTest {
    private static final PoolSpec DB = PoolSpec.io("db").threads(4, 8);

    private final Map<String, String> code = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final Properties defaults = new Properties();
    private final Properties system = new Properties(defaults);
    private final List<String> warnings = new ArrayList<>();

    @Test
    void theLaterSourceWinsSettingBySetting() {
        code.put("bobbin.pool.db.policy", "block");
        code.put("bobbin.pool.db.queue-capacity", "1");
        code.put("bobbin.pool.db.max-threads", "10");
        environment.put("BOBBIN_POOL_DB_QUEUE_CAPACITY", "2");
        environment.put("BOBBIN_POOL_DB_MAX_THREADS", "20");
        system.put("bobbin.pool.db.maxThreads", "30");

        assertThat(start()).isEqualTo(DB.policy(Policy.BLOCK).queueCapacity(2).maxThreads(30));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aStrongerMaximumLowersAWeakerCore() {
        code.put("bobbin.pool.db.core-threads", "10");
        environment.put("BOBBIN_POOL_DB_MAX_THREADS", "3");

        assertThat(start()).isEqualTo(DB.threads(3, 3));
    }

    @Test
    void aStrongerCoreRaisesAWeakerMaximum() {
        code.put("bobbin.pool.db.max-threads", "3");
        environment.put("BOBBIN_POOL_DB_CORE_THREADS", "10");

        assertThat(start()).isEqualTo(DB.threads(10, 10));
    }

    @Test
    void anOverriddenMaximumDoesNotLowerTheCore() {
        code.put("bobbin.pool.db.max-threads", "1");
        environment.put("BOBBIN_POOL_DB_WAIT_RATIO", "50");
        assertThat(start()).isEqualTo(DB.waitRatio(50));

        system.put("bobbin.pool.db.max-threads", "6");
        assertThat(start()).isEqualTo(DB.threads(4, 6));
    }

    @Test
    void anUnknownPoolInASharedSourceIsAWarning() {
        environment.put("BOBBIN_POOL_DB_READ_MAX_THREADS", "2");
        system.put("bobbin.pool.bd.policy", "block");

        assertThat(start()).isEqualTo(DB);
        assertThat(warnings)
                .containsExactly(
                        "Environment variable \"BOBBIN_POOL_DB_READ_MAX_THREADS\" is ignored: there is no pool"
                                + " \"DB_READ\". The pools are \"db\".",
                        "System property \"bobbin.pool.bd.policy\" is ignored: there is no pool \"bd\". Did you mean"
                                + " \"bobbin.pool.db.policy\"? The pools are \"db\".");
    }

    @Test
    void anUnknownPoolInCodeIsAnError() {
        code.put("bobbin.pool.mail.policy", "block");

        assertThat(fault()).contains("there is no pool \"mail\"");
    }

    @Test
    void aMisspeltVariableIsAnErrorThatSuggestsAVariable() {
        for (String key :
                List.of("BOBBIN_POOL_DB_MAX_TREADS", "BOBBIN_POOLS_DB_MAX_THREADS", "BOBBIN_DB_MAX_THREADS")) {
            environment.clear();
            environment.put(key, "2");

            assertThat(fault()).contains("Did you mean \"BOBBIN_POOL_DB_MAX_THREADS\"?");
        }
    }

    @Test
    void aBadValueIsAnErrorEvenWhenOverridden() {
        environment.put("BOBBIN_POOL_DB_MAX_THREADS", "lots");
        system.put("bobbin.pool.db.max-threads", "2");

        assertThat(fault()).startsWith("Environment variable \"BOBBIN_POOL_DB_MAX_THREADS\": \"lots\" is not");
    }

    @Test
    void namesThatOnlyShareThePrefixDoNotStopTheProgram() {
        environment.put("BOBBIN_HOME", "/opt/bobbin");
        environment.put("BOBBIN_PORT", "8080");
        system.put("bobbin.version", "1");

        assertThat(start()).isEqualTo(DB);
        assertThat(warnings).hasSize(1);
        assertThat(warnings.get(0)).startsWith("System property \"bobbin.version\" is ignored");
    }

    @Test
    void readsTheDefaultsOfPropertiesAndSkipsWhatIsNotText() {
        defaults.put("bobbin.pool.db.prestart", "true");
        system.put(42, new Object());

        assertThat(start()).isEqualTo(DB.prestart(true));
    }

    private PoolSpec start() {
        return Settings.atStartup(List.of(DB), code, environment, system, warnings::add)
                .get(0);
    }

    private String fault() {
        return assertThrows(IllegalArgumentException.class, this::start).getMessage();
    }
}
