package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class LifecycleTest {
    @Test
    void itsThreadsAreDaemonsAndEndWithIt() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Bobbin bobbin = Bobbin.create()) {
            List<Thread> own;
            try (BobbinConsole console =
                    BobbinConsole.builder(bobbin).token("secret").start()) {
                new Client(console.uri(), "secret").get("/api/snapshot").ok();
                List<Thread> added = Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !before.contains(thread))
                        .toList();
                assertThat(added.stream().filter(thread -> !thread.isDaemon())).isEmpty();
                assertThat(added.stream().map(Thread::getName)).contains("HTTP-Dispatcher");
                own = added.stream()
                        .filter(thread -> thread.getName().matches("bobbin-console.*|HTTP-.*|idle-timeout-task"))
                        .toList();
            }
            Await.until("its threads have ended", () -> own.stream().noneMatch(Thread::isAlive));
        }
    }

    @Test
    void itShowsTheDrainAndThenClosesWithItsBobbin() throws Exception {
        try (Application app = Application.readOnly()) {
            app.stuckCall("a");
            Thread closer = new Thread(app.bobbin::close);
            closer.start();
            Await.until("it is closing", app.bobbin::isClosing);

            assertThat(app.client.get("/api/snapshot").ok().path("closing").asBoolean())
                    .isTrue();
            app.service.release.countDown();
            closer.join();

            awaitFree(app.console.uri().getPort());
        }
    }

    @Test
    void itOutlivesPoolsThatAreClosedByThemselves() throws IOException {
        try (Application app = Application.readOnly()) {
            app.bobbin.pool("work").close();

            assertThat(app.client.get("/api/snapshot").ok().at("/pools/2/state").asString())
                    .isEqualTo("TERMINATED");
        }
    }

    @Test
    void closingItFreesThePortAndLeavesTheBobbinRunning() {
        try (Application app = Application.readOnly()) {
            int port = app.console.uri().getPort();

            app.console.close();
            app.console.close();

            assertThat(BobbinConsole.builder(app.bobbin)
                            .port(port)
                            .start()
                            .uri()
                            .getPort())
                    .isEqualTo(port);
            assertThat(app.orders.charge(5).join()).isEqualTo(5);
        }
    }

    @Test
    void theSettingsStartOne() throws Exception {
        Map<String, String> settings = Map.of(
                "bobbin.console.port", "0",
                "bobbin.console.host", "LOCALHOST",
                "bobbin.console.token", "secret",
                "bobbin.console.allow-changes", "yes");
        URI address;
        try (CapturedLog log = new CapturedLog();
                Bobbin bobbin = Bobbin.builder().settings(settings).build()) {
            String line = log.with("is at http://localhost:").get(0);
            address = URI.create(line.substring(line.indexOf("http")));

            new Client(address, "secret")
                    .post("/api/pools/pause", Map.of("name", "io"))
                    .ok();

            assertThat(bobbin.pool("io").isPaused()).isTrue();
            assertThat(log.with("secret")).isEmpty();
        }
        awaitFree(address.getPort());
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        try (Application app = Application.readOnly()) {
            int port = app.console.uri().getPort();

            Exception failure = assertThrows(
                    UncheckedIOException.class,
                    () -> BobbinConsole.builder(app.bobbin).port(port).start());

            assertThat(failure).hasMessageThat().contains("port " + port);
        }
    }

    @Test
    void aBadOptionIsRejectedWithTheWayOut() {
        try (Bobbin bobbin = Bobbin.create()) {
            BobbinConsole.Builder builder = BobbinConsole.builder(bobbin);

            assertThat(messageOf(() -> builder.port(65_536))).contains("Use 1 to 65535");
            assertThat(messageOf(() -> builder.token(" "))).contains("leave it out for a random one");
            assertThat(messageOf(() -> builder.token("sec\nret"))).doesNotContain("sec");
            assertThat(messageOf(() -> builder.host("localhost:7070"))).contains("without a scheme or a port");
            assertThat(messageOf(() -> builder.allowHost("https://ops.example")))
                    .contains("without a scheme or a port");
        }
    }

    private static String messageOf(Executable mistake) {
        return assertThrows(IllegalArgumentException.class, mistake).getMessage();
    }

    private static void awaitFree(int port) throws Exception {
        try (Bobbin other = Bobbin.create()) {
            Await.until("the port is free", () -> {
                try {
                    BobbinConsole.builder(other).port(port).start().close();
                    return true;
                } catch (UncheckedIOException taken) {
                    return false;
                }
            });
        }
    }
}
