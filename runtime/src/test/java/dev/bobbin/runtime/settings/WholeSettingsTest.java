package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Calls.route;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Replacing all settings at once, and the settings of the console. */
class WholeSettingsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Bobbin.Builder builder(Map<String, String> settings) {
        return rig.builder().pool(PoolSpec.fixed("db", 4)).settings(settings);
    }

    @Test
    void whatIsLeftOutGoesBackToTheCode() {
        Bobbin bobbin = rig.build(builder(Map.of(
                "bobbin.pool.db.queue-capacity", "7",
                "bobbin.pool.mail.workload", "cpu",
                "bobbin.pool.mail.queue-capacity", "7",
                "bobbin.method.Invoices.render.timeout", "5s",
                "bobbin.drain-timeout", "1s")));
        route(bobbin.pool("db"));

        bobbin.replaceSettings(Map.of("bobbin.pool.db.keep-alive", "3s"));

        assertThat(bobbin.pool("db").spec()).isEqualTo(PoolSpec.fixed("db", 4).keepAlive(ofSeconds(3)));
        assertThat(bobbin.pool("mail").spec()).isEqualTo(PoolSpec.cpu("mail"));
        assertThat(bobbin.snapshot().methods().get(0).settings()).containsEntry("timeout", "off");
    }

    @Test
    void theDrainTimeoutIsTheSettingsOrElseTheBuilders() {
        Bobbin.Builder plain = builder(Map.of()).drainTimeout(ofSeconds(7));
        Bobbin.Builder set = builder(Map.of("bobbin.drain-timeout", "3s")).drainTimeout(ofSeconds(7));

        assertThat(rig.build(plain).drainTimeout()).isEqualTo(ofSeconds(7));
        assertThat(rig.build(set).drainTimeout()).isEqualTo(ofSeconds(3));
    }

    @Test
    void poolDefaultsServeEveryPoolThatNoCodeDefinesAndSettingsWin() {
        Bobbin bobbin =
                rig.build(builder(Map.of("bobbin.pool.mail.workload", "cpu", "bobbin.pool.mail.policy", "abort"))
                        .poolDefaults(spec -> spec.policy(Policy.BLOCK).queueCapacity(3))
                        .poolDefaults(spec -> spec.queueCapacity(spec.queueCapacity() * 2)));
        bobbin.reconfigure(Map.of("bobbin.pool.late.workload", "io"));

        for (PoolSpec usual : List.of(PoolSpec.cpu("cpu"), PoolSpec.io("io"), PoolSpec.io("late"))) {
            assertThat(bobbin.pool(usual.name()).spec())
                    .isEqualTo(usual.policy(Policy.BLOCK).queueCapacity(6));
        }
        assertThat(bobbin.pool("db").spec()).isEqualTo(PoolSpec.fixed("db", 4));
        assertThat(bobbin.pool("mail").spec()).isEqualTo(PoolSpec.cpu("mail").queueCapacity(6));

        bobbin.replaceSettings(Map.of());
        assertThat(bobbin.pool("mail").spec())
                .isEqualTo(PoolSpec.cpu("mail").policy(Policy.BLOCK).queueCapacity(6));
    }

    @Test
    void poolDefaultsCannotRenameAPool() {
        Bobbin.Builder renaming = builder(Map.of()).poolDefaults(spec -> PoolSpec.single("one"));

        assertThat(assertThrows(IllegalArgumentException.class, renaming::build))
                .hasMessageThat()
                .contains("turned pool \"cpu\" into \"one\"");
    }

    @Test
    void aBadValueChangesNothing() {
        Bobbin bobbin = rig.build(builder(Map.of("bobbin.pool.db.queue-capacity", "7")));
        assertThrows(
                IllegalArgumentException.class, () -> bobbin.replaceSettings(Map.of("bobbin.pool.io.policy", "?")));
        assertThat(bobbin.pool("db").spec().queueCapacity()).isEqualTo(7);
    }

    @Test
    void systemPropertiesWinAgainUnlessTheyAreIgnored() {
        String key = "bobbin.pool.whole-settings.queue-capacity";
        PoolSpec spec = PoolSpec.single("whole-settings");
        System.setProperty(key, "9");
        try {
            Bobbin reading = rig.build(rig.builder().pool(spec));
            Bobbin ignoring = rig.build(rig.builder().pool(spec).ignoreEnvironment());
            assertThat(ignoring.pool(spec.name()).spec()).isEqualTo(spec);
            reading.replaceSettings(Map.of(key, "5"));
            ignoring.replaceSettings(Map.of(key, "5"));
            assertThat(reading.pool(spec.name()).spec().queueCapacity()).isEqualTo(9);
            assertThat(ignoring.pool(spec.name()).spec().queueCapacity()).isEqualTo(5);
        } finally {
            System.clearProperty(key);
        }
    }

    @Test
    void aConsolePortWithoutTheJarSaysWhatToAdd() {
        rig.build(builder(Map.of("bobbin.console.port", "0")));
        assertThat(rig.log().text()).contains("Add dev.bobbin:bobbin-console");
    }

    @Test
    void aBadPortIsNamed() {
        assertThat(assertThrows(IllegalArgumentException.class, builder(Map.of("bobbin.console.port", "70000"))::build))
                .hasMessageThat()
                .contains("\"70000\" is not a port");
    }

    @Test
    void noMessageRepeatsTheConsolesToken() {
        Bobbin bobbin = rig.build(builder(Map.of("bobbin.console.token", "first-secret")));
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> bobbin.reconfigure(Map.of("bobbin.console.token", "second-secret"))))
                .hasMessageThat()
                .doesNotContain("secret");
    }
}
