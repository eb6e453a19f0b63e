package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** The Eclipse compiler, whose model of the same code differs from javac's in many small ways. */
final class Ecj {
    /** The location and the message of an error, between which ECJ prints the line of source and a marker. */
    private static final Pattern ERROR = Pattern.compile("ERROR in (.*)\\R.*\\R.*\\R(.*)");

    private Ecj() {}

    /** Expects a folder of sources to compile, and to give the expected files as far as the view shows. */
    static void assertGenerates(Map<String, String> expected, Path sources, Path out, UnaryOperator<String> view)
            throws IOException {
        compile(sources, out);
        Map<String, String> generated = Sources.read(out);
        assertThat(generated.keySet()).isEqualTo(expected.keySet());
        generated.forEach((path, text) ->
                assertWithMessage(path).that(view.apply(text)).isEqualTo(view.apply(expected.get(path))));
    }

    /** Expects a folder of sources to compile, with earlier output on the class path. */
    static void compile(Path sources, Path out) throws IOException {
        StringWriter log = new StringWriter();

        boolean compiled = compile(sources, out, log);

        assertWithMessage("%s", log).that(compiled).isTrue();
    }

    /** As {@link Javac#assertErrors}, with the sources written to the folder. */
    static void assertErrors(Path folder, String... sources) throws IOException {
        Map<String, String> expected = new TreeMap<>();
        for (String source : sources) {
            JavaFileObject file = Sources.source(source);
            Path path = Sources.write(
                    folder, file.getName(), file.getCharContent(true).toString());
            List<String> lines = source.lines().toList();
            for (int line = 1; line <= lines.size(); line++) {
                Matcher expectation = Javac.EXPECTATION.matcher(lines.get(line - 1));
                if (expectation.find()) {
                    expected.put(path + " (at line " + line + ")", expectation.group(1));
                }
            }
        }
        StringWriter log = new StringWriter();

        compile(folder, folder, log);

        Map<String, String> found = new TreeMap<>();
        ERROR.matcher(log.toString())
                .results()
                .forEach(error -> found.merge(error.group(1), error.group(2), String::concat));
        assertWithMessage("%s", log).that(found.keySet()).isEqualTo(expected.keySet());
        expected.forEach((line, message) -> assertThat(found.get(line)).contains(message));
    }

    private static boolean compile(Path sources, Path out, StringWriter log) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "-17",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-cp",
                Sources.join(Sources.WITH_DAGGER) + File.pathSeparator + out));
        arguments.addAll(
                List.of("-d", out.toString(), "-s", out.toString(), "-processor", BobbinProcessor.class.getName()));
        Sources.javaFiles(sources).forEach(file -> arguments.add(file.toString()));
        return BatchCompiler.compile(
                arguments.toArray(String[]::new), new PrintWriter(log), new PrintWriter(log), null);
    }
}
