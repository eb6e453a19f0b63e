package dev.bobbin.runtime;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs javac's {@code exports} lint. The build itself cannot: the lint also objects to JSpecify's annotations, and the
 * only cure for that would have every modular user compile against JSpecify.
 */
@Tag("slow")
class ExportsTest {
    @Test
    void noExportedSignatureShowsAnInternalType(@TempDir Path classes) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        String modules =
                locationOf("dev.bobbin.Async") + File.pathSeparator + locationOf("org.jspecify.annotations.Nullable");
        List<String> options = List.of(
                "-Xlint:exports",
                "-Xmaxwarns",
                "10000",
                "-proc:none",
                "--module-path",
                modules,
                "-d",
                classes.toString());

        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources()))
                    .call();
        }

        List<String> messages = diagnostics.getDiagnostics().stream()
                .map(found -> found.getMessage(Locale.ROOT))
                .toList();
        // The lint has run.
        assertThat(messages.toString()).contains("org.jspecify");
        assertThat(messages.stream()
                        .filter(message -> !message.contains("org.jspecify is not indirectly exported"))
                        .toList())
                .isEmpty();
    }

    private static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static Path locationOf(String type) throws Exception {
        return Path.of(Class.forName(type)
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    }
}
