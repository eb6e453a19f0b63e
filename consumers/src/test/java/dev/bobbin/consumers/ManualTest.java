package dev.bobbin.consumers;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README and the docs to the repository: their code is compiled, and what they point to exists. */
class ManualTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern KOTLIN_BLOCK = Pattern.compile("```kotlin\n(.*?)```", Pattern.DOTALL);
    private static final Pattern ARTIFACT = Pattern.compile("(?:<artifactId>|dev\\.bobbin:)(bobbin-[a-z-]+)");
    private static final Pattern VERSION =
            Pattern.compile("bobbin-[a-z-]+(?::|</artifactId>[^/]*?<version>)(\\d[\\w.-]*)");
    private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern TEST_NAME = Pattern.compile("`([A-Z]\\w+Test)\\b");
    private static final List<Path> SOURCE_FILES = files("java");
    private static final List<Snippet> KOTLIN_SOURCES =
            files("kts?").stream().map(file -> Snippet.of(read(file))).toList();
    private static final Map<Path, Snippet> SOURCES =
            SOURCE_FILES.stream().collect(toMap(file -> file, file -> Snippet.of(read(file))));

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
        List<Snippet> invented = snippets(page).stream()
                .filter(snippet -> SOURCES.values().stream().noneMatch(snippet::isExcerptOf))
                .toList();
        assertWithMessage("Blocks of %s that are in no source file", page)
                .that(invented)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void aPageThatShowsImportsHasExactlyThoseThatEachBlockNeeds(Path page) {
        List<Snippet> snippets = snippets(page);
        if (snippets.stream().allMatch(snippet -> snippet.imports().isEmpty())) {
            return;
        }
        for (Snippet snippet : snippets) {
            List<Set<String>> needed = SOURCE_FILES.stream()
                    .filter(file -> snippet.isExcerptOf(SOURCES.get(file)))
                    .map(file -> importsFor(file).filter(snippet::uses).collect(toSet()))
                    .toList();
            assertWithMessage("The imports, in %s, of\n%s", page, snippet.body())
                    .that(needed)
                    .contains(snippet.imports());
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyDependencyOnBobbinIsOnAPublishedArtifactOfThisVersion(Path page) {
        Path bom = ROOT.resolve("bom/pom.xml");
        assertThat(matches(ARTIFACT, bom)).containsAtLeastElementsIn(Set.copyOf(matches(ARTIFACT, page)));
        assertThat(matches(VERSION, bom)).containsAtLeastElementsIn(Set.copyOf(matches(VERSION, page)));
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
        List<String> classes = SOURCE_FILES.stream().map(ManualTest::className).toList();
        assertThat(matches(TEST_NAME, page).stream().filter(name -> !classes.contains(name)))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyKotlinBlockIsAnExcerptOfABuildThatIsTested(Path page) {
        assertThat(matches(KOTLIN_BLOCK, page).stream()
                        .map(Snippet::of)
                        .filter(snippet -> KOTLIN_SOURCES.stream().noneMatch(snippet::isExcerptOf)))
                .isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<Path> pages = pages();
        assertThat(matches(LINK, pages.get(0)).stream().map(ROOT::resolve))
                .containsAtLeastElementsIn(pages.subList(1, pages.size()));
    }

    private static List<Snippet> snippets(Path page) {
        return matches(JAVA_BLOCK, page).stream().map(Snippet::of).toList();
    }

    /** What a reader imports to write this file's code: not the example's own types, but Bobbin's in the same package. */
    private static Stream<String> importsFor(Path file) {
        String own = packageOf(file);
        Stream<String> neighbours = SOURCE_FILES.stream()
                .filter(other -> isLibraryCode(other) && packageOf(other).equals(own))
                .map(other -> "import " + own + "." + className(other) + ";");
        return Stream.concat(
                SOURCES.get(file).imports().stream()
                        .filter(line -> !line.matches("import (static )?" + own + "\\.[A-Z].*")),
                neighbours);
    }

    private static boolean isLibraryCode(Path file) {
        return relative(file).matches("(annotations|runtime|integrations/[^/]+)/src/main/.*");
    }

    private static String packageOf(Path file) {
        return relative(file.getParent()).replaceFirst(".*/java/", "").replace('/', '.');
    }

    private static String className(Path file) {
        return file.getFileName().toString().replace(".java", "");
    }

    private static String relative(Path file) {
        return ROOT.relativize(file).toString().replace(File.separatorChar, '/');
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

    private static List<Path> files(String extension) {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> file.toString().matches(".*\\." + extension))
                    .filter(file -> !relative(file).contains("target"))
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
