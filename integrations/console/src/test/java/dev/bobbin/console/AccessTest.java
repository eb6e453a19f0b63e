package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.Headers;
import dev.bobbin.console.Client.Answer;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private static final String PAUSE = "{\"name\": \"io\"}";

    @AutoClose
    private static final Application app =
            new Application(it -> it.allowChanges(true).allowHost(" Ops.Example "));

    private final Client client = app.client;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /api/snapshot",
                "GET /api/console",
                "GET /api/durable",
                "GET /api/calls/stack?id=1",
                "GET /api/unknown",
                "POST /api/pools/pause",
                "OPTIONS /api/pools/pause"
            })
    void theApiAnswersNothingWithoutTheToken(String request) throws IOException {
        Answer answer = client.send(request, PAUSE, client.host());

        assertThat(answer.status()).isEqualTo(401);
        assertThat(answer.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(answer.header("Access-Control-Allow-Origin")).isNull();
        assertThat(app.bobbin.pool("io").isPaused()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Bearer",
                "Bearer open",
                "Bearer " + Application.TOKEN + "x",
                "Bearer OPEN SESAME+&=#1",
                "Basic " + Application.TOKEN,
                Application.TOKEN
            })
    void aWrongTokenIsRejected(String header) throws IOException {
        assertThat(snapshotWith(client.host(), "Authorization: " + header)).isEqualTo(401);
    }

    @Test
    void theSchemeMayBeInAnyCaseAndSpaced() throws IOException {
        assertThat(snapshotWith(client.host(), "authorization: bearer   " + Application.TOKEN + " "))
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "LocalHost:9000", "127.0.0.1:1", "[::1]:80", "ops.example"})
    void itsOwnNamesAreAcceptedOnAnyPort(String host) throws IOException {
        assertThat(snapshotWith("Host: " + host, "Origin: https://" + host, client.bearer()))
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "evil.example",
                "localhost.evil.example",
                "127.0.0.1.evil.example",
                "localhost:1@evil",
                "192.0.2.7"
            })
    void aForeignHostIsRejectedEvenWithTheToken(String host) throws IOException {
        assertThat(snapshotWith("Host: " + host, client.bearer())).isEqualTo(403);
        assertThat(client.send("GET /", "", "Host: " + host).status()).isEqualTo(403);
    }

    @Test
    void aRequestWithNoHostOrTwoIsRejected() throws IOException {
        // Recent JDKs answer these themselves.
        assertThat(snapshotWith(client.bearer())).isAnyOf(400, 403);
        assertThat(snapshotWith(client.host(), "Host: evil.example", client.bearer()))
                .isAnyOf(400, 403);
    }

    @Test
    void aConsoleOnAllInterfacesAcceptsAnyAddressButNoForeignName() throws IOException {
        Hosts hosts = new Hosts(InetAddress.getByName("0.0.0.0"), "0.0.0.0", Set.of());

        assertThat(hosts.own()).isEqualTo("127.0.0.1");
        hosts.check(withHost("192.0.2.7:7070"));
        hosts.check(withHost("[2001:db8::1]:7070"));
        assertThrows(HttpError.class, () -> hosts.check(withHost("192.0.2.7.evil.example")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "http://evil.example", "http://127.0.0.1:1", "http://ops.example"})
    void aForeignOriginIsRejectedEvenWithTheToken(String origin) throws IOException {
        Answer answer =
                client.send("POST /api/pools/pause", PAUSE, client.host(), client.bearer(), "Origin: " + origin);

        assertThat(answer.status()).isEqualTo(403);
        assertThat(app.bobbin.pool("io").isPaused()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "HEAD", "PUT"})
    void aChangeIsOnlyEverAPost(String method) throws IOException {
        Answer answer = client.send(method + " /api/pools/pause?name=io", PAUSE, client.host(), client.bearer());

        assertThat(answer.status()).isEqualTo(405);
        assertThat(answer.header("Allow")).isEqualTo("POST");
        assertThat(app.bobbin.pool("io").isPaused()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/js/main.js", "/uplot/uPlot.esm.js", "/uplot/uPlot.min.css", "/icon.svg"})
    void thePageComesFromTheJarUnderAStrictPolicy(String path) throws IOException {
        Answer answer = client.send("GET " + path, "", client.host());

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.header("Content-Security-Policy")).startsWith("default-src 'none'; script-src 'self';");
        assertThat(answer.header("Content-Security-Policy")).doesNotContain("unsafe");
        assertThat(answer.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(answer.header("Set-Cookie")).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/../Api.class", "/js/../index.html", "/%2e%2e/page/index.html", "/js", "/js/", "/js/none.js"})
    void nothingElseIsServedFromTheClassPath(String path) throws IOException {
        assertThat(client.get(path).status()).isEqualTo(404);
    }

    @Test
    void aBodyOverTheLimitChangesNothing() throws IOException {
        Answer answer = client.post("/api/pools/pause", PAUSE + " ".repeat(Router.MAX_BODY_BYTES));

        assertThat(answer.status()).isEqualTo(413);
        assertThat(app.bobbin.pool("io").isPaused()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "settings",
                "pools/pause",
                "pools/resume",
                "calls/cancel",
                "jobs/run",
                "durable/retry",
                "durable/delete"
            })
    void aConsoleIsReadOnlyByDefault(String change) throws IOException {
        try (Application readOnly = Application.readOnly()) {
            Answer answer = readOnly.client.post("/api/" + change, PAUSE);

            assertThat(answer.status()).isEqualTo(403);
            assertThat(answer.error()).contains("bobbin.console.allow-changes");
            assertThat(readOnly.bobbin.pool("io").isPaused()).isFalse();
        }
    }

    @Test
    void aRandomTokenIsLoggedOnceAndAGivenOneNever() throws IOException {
        try (CapturedLog log = new CapturedLog();
                Application given = Application.allowingChanges();
                BobbinConsole random = BobbinConsole.builder(given.bobbin).start()) {
            String token = random.uri().getFragment().replace("token=", "");
            new Client(random.uri(), token).get("/api/snapshot").ok();
            new Client(given.console.uri(), token).get("/api/snapshot");
            given.client.post("/api/settings", Map.of("BOBBIN_CONSOLE_TOKEN", Application.TOKEN));
            given.client.post("/api/pools/resume", PAUSE).ok();

            assertThat(token).hasLength(32);
            assertThat(log.with(token)).containsExactly("Bobbin's console is read-only, and is at " + random.uri());
            assertThat(log.with("sesame")).isEmpty();
            assertThat(log.with(
                            "allows changes, and is at " + given.console.uri().resolve("/")))
                    .hasSize(1);
        }
    }

    private int snapshotWith(String... headers) throws IOException {
        return client.send("GET /api/snapshot", "", headers).status();
    }

    private static Headers withHost(String host) {
        Headers headers = new Headers();
        headers.set("Host", host);
        return headers;
    }
}
