package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README and the docs to the repository: their code is compiled, and what they point to exists. */
class ManualTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern GAP = Pattern.compile("^\\s*// \\.\\.\\.$", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern TEST_NAME = Pattern.compile("`([A-Z]\\w+Test)\\b");
    private static final List<Path> SOURCE_FILES = sourceFiles();
    private static final List<String> SOURCES =
            SOURCE_FILES.stream().map(file -> unindented(read(file))).toList();

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md")));
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            docs.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyJavaBlockIsAnExcerptOfCompiledCode(Path page) {
        List<String> invented = matches(JAVA_BLOCK, page).stream()
                .filter(block -> SOURCES.stream().noneMatch(source -> isExcerpt(block, source)))
                .toList();
        assertWithMessage("Blocks of %s that are in no source file", page)
                .that(invented)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) {
        LINK.matcher(read(page)).results().forEach(link -> {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertWithMessage("%s in %s", link.group(), page)
                    .that(Files.exists(target)
                            && (link.group(2) == null || anchors(target).contains(link.group(2))))
                    .isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyTestThatIsCitedExists(Path page) {
        List<String> classes = SOURCE_FILES.stream()
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .toList();
        assertThat(matches(TEST_NAME, page).stream().filter(name -> !classes.contains(name)))
                .isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<Path> pages = pages();
        assertThat(matches(LINK, pages.get(0)).stream().map(ROOT::resolve))
                .containsAtLeastElementsIn(pages.subList(1, pages.size()));
    }

    private static boolean isExcerpt(String block, String source) {
        int from = 0;
        for (String part : GAP.splitAsStream(block).map(ManualTest::unindented).toList()) {
            from = source.indexOf(part, from);
            if (from < 0) {
                return false;
            }
            from += part.length();
        }
        return true;
    }

    private static List<String> anchors(Path page) {
        return read(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
                .map(anchor -> anchor.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static List<String> matches(Pattern pattern, Path page) {
        return pattern.matcher(read(page))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String unindented(String code) {
        return code.lines().map(String::strip).filter(line -> !line.isEmpty()).collect(joining("\n"));
    }

    private static List<Path> sourceFiles() {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> file.toString().endsWith(".java"))
                    .filter(file -> !ROOT.relativize(file).toString().contains("target"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
