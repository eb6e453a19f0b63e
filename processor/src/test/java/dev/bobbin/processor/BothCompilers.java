package dev.bobbin.processor;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests whose errors javac and ECJ must both report. */
abstract class BothCompilers {
    @TempDir
    Path folder;

    final void assertErrors(String... sources) throws IOException {
        Javac.assertErrors(sources);
        Ecj.assertErrors(folder, sources);
    }
}
