package dev.bobbin.quickstart;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class QuickstartTest {
    @TempDir
    Path folder;

    @Test
    void totalsEveryFileAndNamesTheThreadsOfBothPools() throws IOException {
        Files.createDirectory(folder.resolve("deep"));
        for (int i = 0; i < 200; i++) {
            Files.writeString(folder.resolve("deep").resolve(i + ".txt"), "ab" + i % 10);
        }

        String report = run();

        assertThat(report).contains("200 files (10 distinct): 600 bytes");
        assertThat(report).containsMatch("Threads: .*bobbin-cpu-\\d.*bobbin-io-\\d");
        assertThat(report).containsMatch("(?m)^cpu: .*200");
        assertThat(report).containsMatch("(?m)^io: .*200");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void reportsAnUnreadableFileAndGoesOn() throws IOException {
        Files.writeString(folder.resolve("good.txt"), "hello");
        Files.createSymbolicLink(folder.resolve("broken.txt"), folder.resolve("gone"));

        String report = run();

        assertThat(report).containsMatch("Skipped .*broken.txt: .*NoSuchFileException");
        assertThat(report).contains("1 files (1 distinct): 5 bytes");
    }

    private String run() throws IOException {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        Quickstart.run(folder, new PrintStream(report, true, UTF_8));
        return report.toString(UTF_8);
    }
}
