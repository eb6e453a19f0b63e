package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds {@code src/it/gradle} with the {@code gradle} on the path, and edits it between builds. */
class GradleIT {
    private static final Path ORIGINAL = Path.of("src/it/gradle");

    @TempDir
    Path project;

    @BeforeEach
    void copyProject() throws IOException {
        try (Stream<Path> files = Files.walk(ORIGINAL)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = project.resolve(ORIGINAL.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }

    /** One test, since each build starts from the output of the one before. The program calls three facades. */
    @Test
    void everyFacadeFollowsEveryEditWithoutAClean() throws Exception {
        assertThat(run()).contains("Ran on cpu cpu cpu");

        edit("Mailer", "\"cpu\"", "\"io\"");
        String afterLiteral = run();
        assertThat(afterLiteral).contains("Ran on io io io");
        assertThat(afterLiteral).contains("Incremental compilation of");

        edit("Mailer", "\"io\"", "Pools.WORK");
        assertThat(run()).contains("Ran on io io io");

        edit("Pools", "\"io\"", "\"cpu\"");
        String afterConstant = run();
        assertThat(afterConstant).contains("Ran on cpu cpu cpu");
        assertThat(afterConstant).contains("must have exactly one originating element");
    }

    private void edit(String type, String from, String to) throws IOException {
        Path file = project.resolve("src/main/java/app/" + type + ".java");
        String text = Files.readString(file);
        assertThat(text).contains(from);
        Files.writeString(file, text.replace(from, to));
    }

    private String run() throws IOException, InterruptedException {
        Path log = project.resolve("gradle.log");
        ProcessBuilder builder = new ProcessBuilder(
                        "gradle",
                        "--no-daemon",
                        "--info",
                        "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "-Dmaven.repo.local=" + System.getProperty("consumers.repository"),
                        "run")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process gradle = builder.start();
        try {
            boolean succeeded = gradle.waitFor(10, MINUTES) && gradle.exitValue() == 0;
            String output = Files.readString(log);
            assertWithMessage("%s", output).that(succeeded).isTrue();
            return output;
        } finally {
            gradle.descendants().forEach(ProcessHandle::destroyForcibly);
            gradle.destroyForcibly();
        }
    }
}
