package dev.bobbin.scoreboard.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import dev.bobbin.scoreboard.startup.BobbinProgram;
import dev.bobbin.scoreboard.startup.FrameworkProgram;
import dev.bobbin.scoreboard.startup.JdkProgram;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A whole process with the JVM's defaults: start, one call, its result, exit. */
@State(Scope.Benchmark)
public class Startup {
    private ProcessBuilder program;

    @Setup
    public void choose(Trial trial) {
        String family = Competitor.family(trial.competitor);
        program = switch (family) {
            case "bobbin" -> java(BobbinProgram.class, "bobbin", "dagger", ".inject");
            case "spring" ->
                java(FrameworkProgram.class, "spring-", "commons-logging", "micrometer-o", "micrometer-com");
            case "micronaut" -> java(FrameworkProgram.class, "micronaut-", "jakarta.", "slf4j-api", "reactive-streams");
            default -> java(JdkProgram.class);
        };
        program.command().add(family);
    }

    @Benchmark
    public void run(Tasks done) throws IOException, InterruptedException {
        Process process = program.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0 || !output.endsWith("49")) {
            throw new IllegalStateException("The program failed: " + output);
        }
        done.tasks++;
    }

    private static ProcessBuilder java(Class<?> main, String... jars) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", ClassPath.of(jars), main.getName()).redirectErrorStream(true);
    }
}
