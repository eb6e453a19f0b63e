package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real environment and system properties, which takes a JVM of its own. */
class ProcessSettingsTest {
    @TempDir
    Path folder;

    @Test
    void theEnvironmentWinsOverTheBuilderAndPropertiesOverBothInAnyLocale() throws Exception {
        String output = run(
                0,
                Map.of(
                        "BOBBIN_POOL_DB_READ_MAX_THREADS", "2",
                        "BOBBIN_POOL_DB_READ_POLICY", "DISCARD",
                        "BOBBIN_POOL_MAIL_MAX_THREADS", "3"),
                "-Dbobbin.pool.dbRead.policy=discard-oldest",
                "-Duser.language=tr");

        assertThat(output).contains("coreThreads=2, maxThreads=2, queueCapacity=7,");
        assertThat(output).contains("policy=DISCARD_OLDEST,");
        assertThat(output).contains("\"BOBBIN_POOL_MAIL_MAX_THREADS\" is ignored: there is no pool \"MAIL\".");
    }

    @Test
    void aMisspeltVariableStopsTheProgram() throws Exception {
        assertThat(run(1, Map.of("BOBBIN_POOL_DB_READ_MAX_TREADS", "2")))
                .contains("Did you mean \"BOBBIN_POOL_DB_READ_MAX_THREADS\"?");
    }

    @Test
    void aProgramWithoutSettingsLoadsOneClassForThem() throws Exception {
        String loaded = run(0, Map.of(), "-Xlog:class+load", "-Dplain=true");

        assertThat(loaded.lines()
                        .filter(line -> line.contains(" dev.bobbin.runtime.settings.") && !line.contains("Test")))
                .hasSize(1);
    }

    @Test
    void theExitDrainsThePoolsUnlessTheHookIsTurnedOff() throws Exception {
        assertThat(exitWithWork(Map.of("BOBBIN_DRAIN_TIMEOUT", "0"))).contains("Program$Endless");
        assertThat(exitWithWork(Map.of("BOBBIN_SHUTDOWN_HOOK", "false"))).doesNotContain("Program$Endless");
    }

    private String exitWithWork(Map<String, String> environment) throws Exception {
        return run(0, environment, "-Dexit=true");
    }

    private String run(int expectedExit, Map<String, String> environment, String... options)
            throws IOException, InterruptedException {
        try (ChildJvm child = new ChildJvm(folder, environment, List.of(options), Program.class)) {
            return child.outputOnExit(expectedExit);
        }
    }

    /** Prints the spec that its pool ends up with. */
    static final class Program {
        private Program() {}

        public static void main(String[] args) {
            Bobbin.Builder builder = Bobbin.builder().pool(PoolSpec.fixed("db-read", 8));
            if (!Boolean.getBoolean("plain")) {
                builder.settings(
                        Map.of("bobbin.pool.db-read.max-threads", "5", "bobbin.pool.db-read.queue-capacity", "7"));
            }
            ThreadPool pool = builder.build().pool("db-read");
            System.out.println(pool.spec());
            if (Boolean.getBoolean("exit")) {
                pool.execute(new Endless());
                System.exit(0);
            }
        }

        /** A drain reports it by name when its time is up. */
        private static final class Endless implements Runnable {
            @Override
            public void run() {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
