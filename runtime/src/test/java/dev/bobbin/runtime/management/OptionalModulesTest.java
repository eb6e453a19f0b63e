package dev.bobbin.runtime.management;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptionalModulesTest {
    @Test
    void withOnlyTheBaseModuleBobbinRunsAndSaysWhatEachOptionNeeds(@TempDir Path folder) throws Exception {
        List<String> options = List.of("--limit-modules=java.base", "-verbose:class");
        String output;
        try (ChildJvm child = new ChildJvm(folder, Map.of(), options, Program.class)) {
            output = child.outputOnExit(0);
        }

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
            for (Runnable option : List.<Runnable>of(
                    () -> Bobbin.builder().jmx("app").build(),
                    () -> Bobbin.builder().flightRecorder(true).build())) {
                try {
                    option.run();
                } catch (IllegalStateException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
