package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodSpec;
import java.time.Duration;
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
                                + " \"DB_READ\". The pools are \"db\"; giving another a workload defines it.",
                        "System property \"bobbin.pool.bd.policy\" is ignored: there is no pool \"bd\". Did you mean"
                                + " \"bobbin.pool.db.policy\"? The pools are \"db\"; giving another a workload defines it.");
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
        environment.put("BOBBIN_CONSOLE_PORT", "tcp://192.0.2.1:8080");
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

    @Test
    void aWorkloadInAnySourceDefinesAPoolForAllOfThem() {
        code.put("bobbin.pool.mail-out.queue-capacity", "5");
        environment.put("BOBBIN_POOL_MAIL_OUT_WORKLOAD", "cpu");

        assertThat(read().pools())
                .containsExactly(DB, PoolSpec.cpu("mail-out").queueCapacity(5))
                .inOrder();
    }

    @Test
    void theWeakestSourceThatDefinesAPoolSpellsItsName() {
        code.put("bobbin.pool.mailOut.workload", "cpu");
        environment.put("BOBBIN_POOL_MAIL_OUT_WORKLOAD", "mixed");

        assertThat(read().pools()).containsExactly(DB, PoolSpec.mixed("mailOut"));
    }

    @Test
    void aPoolThatASettingDefinesNeedsAName() {
        code.put("bobbin.pool.workload", "io");

        assertThat(fault()).startsWith("Setting \"bobbin.pool.workload\": The pool name \"\" is blank.");
    }

    @Test
    void globalSettingsComeFromEverySource() {
        code.put("bobbin.drain-timeout", "5s");
        code.put("bobbin.shutdownHook", "no");
        environment.put("BOBBIN_DRAIN_TIMEOUT", "1m");
        environment.put("BOBBIN_FLIGHT_RECORDER", "on");
        system.put("bobbin.jmx", "Shop");

        Settings settings = read();

        assertThat(settings.drainTimeout()).isEqualTo(Duration.ofMinutes(1));
        assertThat(settings.shutdownHook()).isFalse();
        assertThat(settings.flightRecorder()).isTrue();
        assertThat(settings.jmxName()).isEqualTo("Shop");
    }

    @Test
    void jmxTakesAFlagAsWellAsAName() {
        Settings named = Settings.declared(List.of(), List.of(), Duration.ZERO, true, "shop", false);

        code.put("bobbin.jmx", "true");
        assertThat(read().jmxName()).isEqualTo("bobbin");
        assertThat(named.atStartup(code, environment, system, warnings::add).jmxName())
                .isEqualTo("shop");
        code.put("bobbin.jmx", "off");
        assertThat(named.atStartup(code, environment, system, warnings::add).jmxName())
                .isEmpty();
    }

    @Test
    void aGlobalSettingMayBeRepeatedWhileRunningButNotChanged() {
        code.put("bobbin.drain-timeout", "5s");
        environment.put("BOBBIN_DRAIN_TIMEOUT", "1m");
        Map<String, String> reloaded = Map.of("bobbin.drain-timeout", "5000ms", "bobbin.shutdown-hook", "true");

        Settings running = read().whileRunning(List.of(DB), reloaded).whileRunning(List.of(DB), reloaded);

        assertThat(running.drainTimeout()).isEqualTo(Duration.ofMinutes(1));
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> running.whileRunning(List.of(DB), Map.of("bobbin.drain-timeout", "25s"))))
                .hasMessageThat()
                .contains("it is read at start only");
    }

    @Test
    void twoSpellingsOfAGlobalSettingMustAgree() {
        code.put("bobbin.drain-timeout", "5s");
        code.put("bobbin.drainTimeout", "6s");

        assertThat(fault()).contains("is the same setting");
    }

    @Test
    void aMisspeltGlobalVariableGetsASuggestion() {
        environment.put("BOBBIN_DRAIN_TIMOUT", "5s");

        assertThat(read().drainTimeout()).isEqualTo(Duration.ofSeconds(25));
        assertThat(warnings.get(0)).contains("Did you mean \"BOBBIN_DRAIN_TIMEOUT\"?");
    }

    @Test
    void theLaterSourceWinsForAMethodHoweverItIsNamed() {
        MethodSpec job = MethodSpec.of(MethodId.of("com.acme", "Reports", "sendAll"), "db")
                .withJob(JobSpec.cron("@daily"));
        code.put("bobbin.method.com.acme.Reports.sendAll.fixed-delay", "1s");
        code.put("bobbin.method.Reports.sendAll.timeout", "1s");
        environment.put("BOBBIN_METHOD_REPORTS_SEND_ALL_FIXED_RATE", "2s");
        environment.put("BOBBIN_METHOD_REPORTS_SENDALL_TIMEOUT", "2s");
        system.put("bobbin.method.Reports.sendAll.timeout", "3s");

        assertThat(read().methods().apply(List.of(job)))
                .containsExactly(
                        job.withJob(JobSpec.fixedRate(Duration.ofSeconds(2))).withTimeout(Duration.ofSeconds(3)));
    }

    @Test
    void aMisspeltVariableForAMethodIsAnError() {
        environment.put("BOBBIN_METHOD_HOOKS_SEND_ALL_RETRY_ATEMPTS", "2");

        assertThat(fault()).contains("Did you mean \"BOBBIN_METHOD_HOOKS_SEND_ALL_RETRY_ATTEMPTS\"?");
    }

    private PoolSpec start() {
        return read().pools().get(0);
    }

    private Settings read() {
        return Settings.declared(List.of(DB), List.of(), Duration.ofSeconds(25), true, "", false)
                .atStartup(code, environment, system, warnings::add);
    }

    private String fault() {
        return assertThrows(IllegalArgumentException.class, this::start).getMessage();
    }
}
