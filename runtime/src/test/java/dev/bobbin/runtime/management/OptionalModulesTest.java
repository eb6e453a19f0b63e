package dev.bobbin.runtime.management;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.ChildJvm;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OptionalModulesTest {
    @Test
    void withOnlyTheBaseModuleBobbinRunsAndSaysWhatEachOptionNeeds() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--limit-modules=java.base",
                        "-verbose:class",
                        "-cp",
                        ChildJvm.classPath().stream()
                                .map(Path::toString)
                                .collect(Collectors.joining(File.pathSeparator)),
                        Program.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);

        assertWithMessage(output).that(java.waitFor()).isEqualTo(0);
        assertThat(output).contains("result: 7");
        assertThat(output).contains("--add-modules java.management");
        assertThat(output).contains("--add-modules jdk.jfr");
        assertThat(output).contains(" " + Bobbin.class.getName() + " source:");
        assertThat(output).doesNotContain(Jmx.class.getName());
        assertThat(output).doesNotContain(FlightEvents.class.getName());
    }

    static final class Program {
        private Program() {}

        public static void main(String[] args) {
            try (Bobbin bobbin = Bobbin.create()) {
                System.out.println(
                        "result: " + bobbin.pool("io").submit(() -> 7).join());
            }
            Bobbin.Builder builder = Bobbin.builder();
            for (Runnable option : List.<Runnable>of(() -> builder.jmx("app"), () -> builder.flightRecorder(true))) {
                try {
                    option.run();
                } catch (IllegalStateException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
