package dev.bobbin.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Shows what is generated. After a deliberate change, run with {@code -Dgolden.update} and review the difference. */
class GoldenFilesTest {
    private static final Path EXPECTED = Sources.RESOURCES.resolve("golden/expected");

    @Test
    void outputMatchesTheGoldenFiles() throws IOException {
        Map<String, String> generated = Javac.generated(Javac.strict().compile(Sources.load("golden/input")));
        if (Boolean.getBoolean("golden.update")) {
            for (Map.Entry<String, String> file : generated.entrySet()) {
                Sources.write(EXPECTED, file.getKey(), file.getValue());
            }
        }

        Map<String, String> expected = Sources.read(EXPECTED);
        assertThat(generated.keySet()).isEqualTo(expected.keySet());
        expected.forEach((path, text) ->
                assertWithMessage(path).that(generated.get(path)).isEqualTo(text));
    }

    @Test
    void withoutBobbinDaggerNothingMentionsInjection() throws IOException {
        List<File> daggerButNotOurs = new ArrayList<>(Sources.WITHOUT_DAGGER);
        daggerButNotOurs.addAll(Sources.locate(dagger.Module.class, javax.inject.Inject.class));

        Map<String, String> generated = Javac.generated(
                Javac.with(daggerButNotOurs, new BobbinProcessor()).compile(Sources.load("golden/input")));

        assertThat(generated.keySet())
                .containsExactly(
                        "shop/AppPoolsCustomizer.java",
                        "shop/HooksAsync.java",
                        "shop/InvoicesAsync.java",
                        "shop/ReceiptsAsync.java",
                        "shop/ReceiptsSchedule.java",
                        "shop/ReportsSchedule.java",
                        "shop/SmtpMailerAsync.java",
                        "shop/SmtpMailerProxy.java");
        assertThat(String.join("", generated.values())).doesNotContainMatch("inject|dagger");
    }
}
