package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** The Eclipse compiler, whose model of the same code differs from javac's in many small ways. */
final class Ecj {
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

    /** Expects a folder of sources to compile. */
    static void compile(Path sources, Path out) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-17", "-nowarn", "-encoding", "UTF-8", "-cp", Sources.join(Sources.WITH_DAGGER)));
        arguments.addAll(
                List.of("-d", out.toString(), "-s", out.toString(), "-processor", BobbinProcessor.class.getName()));
        Sources.javaFiles(sources).forEach(file -> arguments.add(file.toString()));
        StringWriter log = new StringWriter();

        boolean compiled = BatchCompiler.compile(
                arguments.toArray(String[]::new), new PrintWriter(log), new PrintWriter(log), null);

        assertWithMessage("%s", log).that(compiled).isTrue();
    }
}
