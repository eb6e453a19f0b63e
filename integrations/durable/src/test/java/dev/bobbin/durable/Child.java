package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A {@link NodeProgram} in a JVM of its own. */
final class Child implements AutoCloseable {
    private final Process process;
    private final Thread reader;
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();

    /** The shell runs {@code prelude} first. */
    Child(TestDatabase database, Path folder, String prelude, String... commands) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                prelude + "\nexec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                // A killed JVM cannot delete its copy of SQLite's library.
                "-Djava.io.tmpdir=" + Files.createTempDirectory(folder, "child"),
                "-cp",
                System.getProperty("java.class.path"),
                NodeProgram.class.getName(),
                database.url));
        command.addAll(List.of(commands));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        reader = new Thread(() -> process.inputReader(UTF_8).lines().forEach(lines::add));
        reader.start();
    }

    static void run(ProcessBuilder command) {
        try {
            Process process = command.redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertWithMessage("%s: %s", command.command(), output)
                    .that(process.waitFor())
                    .isEqualTo(0);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    void tell(String command) throws IOException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Returns the rest of each line so far that begins with this word. */
    List<String> said(String word) {
        String start = word + " ";
        return lines.stream()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .toList();
    }

    Child await(String word, int times) {
        Await.until("the node has said " + word + " " + times + " times", () -> {
            boolean alive = reader.isAlive();
            boolean done = said(word).size() >= times;
            if (!done && !alive) {
                throw new AssertionError("The node has ended:\n" + String.join("\n", lines));
            }
            return done;
        });
        return this;
    }

    boolean isAlive() {
        return reader.isAlive();
    }

    void signal(String name) {
        run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()));
    }

    /** Sends SIGKILL, and reads what the process had written. */
    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        Await.until("the node has ended", () -> !reader.isAlive());
    }
}
