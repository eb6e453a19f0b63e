package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bobbin.Async;
import dev.bobbin.console.docs.Main;
import dev.bobbin.runtime.Bobbin;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** The console in a JVM of its own, with only its required dependencies: so without {@code bobbin-durable}. */
@Tag("slow")
class ProcessTest {
    private static final String LIBRARIES = pathOf(
            BobbinConsole.class, Bobbin.class, Async.class, JsonNode.class, JsonParser.class, JsonProperty.class);

    @Test
    void onTheClassPathItServesAndKeepsNoJvmAlive() throws Exception {
        servesAndExits("-cp", LIBRARIES + File.pathSeparator + pathOf(Main.class));
    }

    @Test
    void onTheModulePathItServesAndKeepsNoJvmAlive() throws Exception {
        servesAndExits("-p", LIBRARIES, "--add-modules", "dev.bobbin.console", "-cp", pathOf(Main.class));
    }

    private static void servesAndExits(String... options) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.add(Main.class.getName());
        Process process =
                new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        try {
            URI address = URI.create(process.inputReader(UTF_8).readLine());
            Client client = new Client(address, address.getFragment().replace("token=", ""));

            assertThat(client.get("/").body()).contains("<title>Bobbin</title>");
            assertThat(client.get("/uplot/uPlot.esm.js").status()).isEqualTo(200);
            assertThat(client.get("/api/snapshot").ok().at("/pools/0/name").asString())
                    .isEqualTo("cpu");
            assertThat(client.get("/api/console").ok().path("durable").asBoolean())
                    .isFalse();
            assertThat(client.get("/api/durable").status()).isEqualTo(404);
            process.getOutputStream().close();

            assertThat(process.waitFor(30, SECONDS)).isTrue();
            assertThat(process.exitValue()).isEqualTo(0);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String pathOf(Class<?>... classes) {
        return Stream.of(classes)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().toString())
                .map(location -> Path.of(URI.create(location)).toString())
                .collect(joining(File.pathSeparator));
    }
}
