package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Compiles in memory, as strictly as any user might. */
final class Javac {
    static final Pattern EXPECTATION = Pattern.compile("// error: (.*)");

    private Javac() {}

    static Compiler with(List<File> classPath, Processor... processors) {
        return Compiler.javac()
                .withClasspath(classPath)
                .withProcessors(processors)
                .withOptions("-Xlint:all,-processing", "-Werror", "-Xmaxerrs", "1000");
    }

    static Compiler strict() {
        return with(Sources.WITH_DAGGER, new BobbinProcessor());
    }

    static Compilation compile(Compiler compiler, String... sources) {
        return compiler.compile(Stream.of(sources).map(Sources::source).toList());
    }

    /** Expects no warning, and returns the generated files by their paths. */
    static Map<String, String> generate(Compiler compiler, String... sources) {
        return generated(compile(compiler, sources));
    }

    static Map<String, String> generate(String... sources) {
        return generate(strict(), sources);
    }

    static Map<String, String> generated(Compilation compilation) {
        assertThat(compilation).succeededWithoutWarnings();
        Map<String, String> texts = new TreeMap<>();
        for (JavaFileObject file : compilation.generatedSourceFiles()) {
            try {
                texts.put(
                        file.toUri().getPath().replace("/SOURCE_OUTPUT/", ""),
                        file.getCharContent(true).toString());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return texts;
    }

    /** Expects an error on each line that ends in {@code // error: part of its message}, and on no other line. */
    static void assertErrors(Compiler compiler, String... sources) {
        List<JavaFileObject> files = Stream.of(sources).map(Sources::source).toList();
        Compilation compilation = compiler.compile(files);
        Set<String> expected = new HashSet<>();
        for (int i = 0; i < sources.length; i++) {
            List<String> lines = sources[i].lines().toList();
            for (int line = 1; line <= lines.size(); line++) {
                Matcher expectation = EXPECTATION.matcher(lines.get(line - 1));
                if (expectation.find()) {
                    assertThat(compilation)
                            .hadErrorContaining(expectation.group(1))
                            .inFile(files.get(i))
                            .onLine(line);
                    expected.add(files.get(i).getName() + ":" + line);
                }
            }
        }
        assertThat(compilation).failed();
        for (Diagnostic<? extends JavaFileObject> error : compilation.errors()) {
            String location =
                    error.getSource() == null ? "nowhere" : error.getSource().getName() + ":" + error.getLineNumber();
            assertWithMessage("%s", error).that(expected).contains(location);
        }
    }

    static void assertErrors(String... sources) {
        assertErrors(strict(), sources);
    }

    /** The text on one line, so that a test need not know where lines wrap. */
    static String flat(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
