package dev.bobbin.runtime.rig;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.Policy;
import dev.bobbin.runtime.Bobbin;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A JVM with a 64 MB heap that runs one of the tests' main classes, and sees as many processors as this one. */
public final class ChildJvm implements AutoCloseable {
    private final Path out;
    private final Path err;
    private final Process process;

    public ChildJvm(Path folder, Class<?> main, String... args) throws IOException {
        this(folder, Map.of(), List.of(), main, args);
    }

    /** Starts one with more environment variables and JVM options. */
    public ChildJvm(Path folder, Map<String, String> environment, List<String> options, Class<?> main, String... args)
            throws IOException {
        out = folder.resolve("out");
        err = folder.resolve("err");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:ActiveProcessorCount=" + Runtime.getRuntime().availableProcessors(),
                "-cp",
                classPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator))));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(args));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        // The launcher announces each of these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        builder.environment().keySet().removeIf(name -> name.startsWith("BOBBIN"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** Returns where the annotations, the runtime and the tests are. */
    public static List<Path> classPath() {
        return Stream.of(Policy.class, Bobbin.class, ChildJvm.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(location -> Path.of(URI.create(location.toString())))
                .toList();
    }

    /** Returns the exit status. */
    public int awaitExit() throws InterruptedException {
        boolean ended = process.waitFor(Await.PATIENCE.toNanos(), NANOSECONDS);
        assertWithMessage("the JVM has ended, having said %s and %s", lines(), errors())
                .that(ended)
                .isTrue();
        return process.exitValue();
    }

    /** Waits for this exit status, and returns standard output followed by standard error. */
    public String outputOnExit(int status) throws InterruptedException {
        int actual = awaitExit();
        String output = read(out) + errors();
        assertWithMessage("the exit status, after %s", output).that(actual).isEqualTo(status);
        return output;
    }

    /** Sends SIGTERM. */
    public void terminate() {
        process.destroy();
    }

    public List<String> lines() {
        return read(out).lines().toList();
    }

    public String errors() {
        return read(err);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
