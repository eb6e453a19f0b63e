package dev.bobbin.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.JavaFileObjects;
import dev.bobbin.Async;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.runtime.Bobbin;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Test inputs, and the class paths that they are compiled against. */
final class Sources {
    static final Path RESOURCES = Path.of("src/test/resources");
    static final List<File> ANNOTATIONS_ONLY = locate(Async.class);
    static final List<File> WITHOUT_DAGGER = locate(Async.class, Bobbin.class, Nullable.class);
    static final List<File> WITH_DAGGER = locate(
            Async.class,
            Bobbin.class,
            Nullable.class,
            PoolName.class,
            dagger.Module.class,
            javax.inject.Inject.class,
            jakarta.inject.Inject.class);

    private static final Pattern TYPE = Pattern.compile("\\b(?:class|interface|record|enum) ([\\p{L}\\w$]+)");
    private static final Pattern PACKAGE = Pattern.compile("package ([\\w.]+);");
    private static final String IMPORTS = "import dev.bobbin.*; import java.util.*; import java.util.concurrent.*;";

    private Sources() {}

    /** A file named after its first type. Unless it names a package, it is in {@code p} and has the usual imports. */
    static JavaFileObject source(String text) {
        String whole = text.startsWith("package ") ? text : "package p; " + IMPORTS + text;
        return JavaFileObjects.forSourceString(first(PACKAGE, whole) + "." + first(TYPE, whole), whole);
    }

    private static String first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().orElseThrow().group(1);
    }

    static List<Path> javaFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .toList();
        }
    }

    /** The text of the Java files under a folder, by their paths in it. */
    static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (Path file : javaFiles(folder)) {
            texts.put(
                    folder.relativize(file).toString().replace(File.separatorChar, '/'), Files.readString(file, UTF_8));
        }
        return texts;
    }

    static List<JavaFileObject> load(String resourceFolder) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        read(RESOURCES.resolve(resourceFolder))
                .forEach((path, text) -> files.add(JavaFileObjects.forSourceString(
                        path.replace(".java", "").replace('/', '.'), text)));
        return files;
    }

    static Path write(Path folder, String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    static String join(List<File> path) {
        return path.stream().map(File::toString).collect(Collectors.joining(File.pathSeparator));
    }

    static List<File> locate(Class<?>... classes) {
        List<File> locations = new ArrayList<>();
        for (Class<?> type : classes) {
            try {
                locations.add(new File(
                        type.getProtectionDomain().getCodeSource().getLocation().toURI()));
            } catch (URISyntaxException e) {
                throw new AssertionError(e);
            }
        }
        return locations;
    }
}
