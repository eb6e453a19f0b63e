package dev.bobbin.scoreboard.workload;

import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs the annotation processor on a service with the usual number of methods, or ten times as many. */
@State(Scope.Benchmark)
public class Methods {
    private final ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    private int methods;
    private Path folder;

    @Setup
    public void writeService(Trial trial) throws IOException {
        methods = 20 * Scaling.scale(trial);
        folder = Files.createTempDirectory("bobbin-methods");
        StringBuilder source = new StringBuilder("public class Wide {\n");
        for (int n = 0; n < methods; n++) {
            source.append("@dev.bobbin.Async public int call").append(n).append("(int n) { return n; }\n");
        }
        Files.writeString(folder.resolve("Wide.java"), source.append("}\n"));
    }

    @TearDown
    public void deleteFolder() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    @Benchmark
    public void run(Tasks done) throws IOException {
        String libraries = ClassPath.of("bobbin", "javapoet", "dagger", ".inject");
        String source = folder.resolve("Wide.java").toString();
        String out = folder.toString();
        int status = javac.run(System.out, System.err, "-proc:only", "-cp", libraries, "-s", out, "-d", out, source);
        Check.equal(0, status, "Exit status of javac");
        // Throws if the processor wrote no facade.
        Files.delete(folder.resolve("WideAsync.java"));
        done.tasks += methods;
    }
}
