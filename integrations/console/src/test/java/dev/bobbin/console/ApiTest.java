package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.console.Application.WithDeadCalls;
import dev.bobbin.console.Client.Answer;
import dev.bobbin.pool.ThreadPool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ApiTest {
    private static final String CHANGE = "A console user at 127.0.0.1 ";

    @AutoClose
    private final CapturedLog log = new CapturedLog();

    @AutoClose
    private final Application app = Application.allowingChanges();

    private final Client client = app.client;

    @Test
    void itAnswersWhileEveryPoolIsStuck() throws Exception {
        app.stuckCall("a");
        app.stuckCall("b");
        app.orders.hold("a");
        app.bobbin.pool("cpu").pause();
        app.bobbin.pool("io").pause();

        JsonNode work = client.get("/api/snapshot").ok().at("/pools/2");

        assertThat(work.at("/running").size()).isEqualTo(2);
        assertThat(work.at("/running/0/method").asString()).isEqualTo("Orders.hold");
        assertThat(work.at("/waiting/0/reason").asString()).isEqualTo("KEY");
    }

    @Test
    void aRunningCallShowsItsStackAndCanBeCancelled() throws Exception {
        CompletableFuture<String> call = app.stuckCall("a");
        String id = client.get("/api/snapshot").ok().at("/pools/2/running/0/id").asString();

        assertThat(client.get("/api/calls/stack?id=" + id).ok().path("stack").toString())
                .contains("Orders.hold(");
        client.post("/api/calls/cancel", Map.of("id", id)).ok();

        assertThat(call.isCancelled()).isTrue();
        assertThat(client.post("/api/calls/cancel", Map.of("id", id)).status()).isEqualTo(404);
        assertThat(log.with(CHANGE)).containsExactly(CHANGE + "cancelled the call \"" + id + "\" of \"Orders.hold\".");
    }

    @Test
    void aChangeShowsInTheVeryNextSnapshot() throws IOException {
        client.get("/api/snapshot").ok();

        client.post("/api/settings", Map.of("bobbin.pool.work.max-threads", 7)).ok();

        assertThat(client.get("/api/snapshot").ok().at("/pools/2/maxThreads").asInt())
                .isEqualTo(7);
        assertThat(log.with(CHANGE)).containsExactly(CHANGE + "set {\"bobbin.pool.work.max-threads\":\"7\"}.");
    }

    @Test
    void aBadValueGetsBobbinsOwnMessageAndChangesNothing() throws IOException {
        Map<String, String> settings = Map.of("bobbin.pool.work.max-threads", "7", "bobbin.pool.io.policy", "abrot");
        String message = assertThrows(IllegalArgumentException.class, () -> app.bobbin.reconfigure(settings))
                .getMessage();

        Answer answer = client.post("/api/settings", settings);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.error()).isEqualTo(message);
        assertThat(app.bobbin.snapshot().pools().get(2).maxThreads()).isEqualTo(2);
        assertThat(log.with(CHANGE)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "[]",
                "null",
                "name=io",
                "{\"name\": null}",
                "{\"name\": [\"io\"]}",
                "{\"name\": \"io\"} trailing",
                "{\"name\": \"io\", \"name\": \"cpu\"}",
                "{\"max-threads\": 3}"
            })
    void aBodyThatMakesNoSenseIsRejected(String body) throws IOException {
        assertThat(client.post("/api/pools/pause", body).status()).isEqualTo(400);
        assertThat(client.post("/api/settings", body).status()).isEqualTo(400);
        assertThat(app.bobbin.pools().stream().filter(ThreadPool::isPaused)).isEmpty();
    }

    @Test
    void aPoolCanBePausedAndResumed() throws IOException {
        client.post("/api/pools/pause", Map.of("name", "work")).ok();
        assertThat(app.bobbin.pool("work").isPaused()).isTrue();
        client.post("/api/pools/resume", Map.of("name", " work ")).ok();
        assertThat(app.bobbin.pool("work").isPaused()).isFalse();

        assertThat(log.with(CHANGE))
                .containsExactly(CHANGE + "paused the pool \"work\".", CHANGE + "resumed the pool \"work\".")
                .inOrder();
    }

    @Test
    void whatDoesNotExistIsNamed() throws IOException {
        assertThat(client.post("/api/pools/pause", Map.of("name", "wrok")).error())
                .contains("Did you mean \"work\"?");
        assertThat(client.post("/api/jobs/run", Map.of("id", "x")).error()).isEqualTo("There is no job \"x\".");
        assertThat(client.get("/api/calls/stack?id=x").status()).isEqualTo(404);
        assertThat(client.get("/api/calls/stack").status()).isEqualTo(400);
        assertThat(client.get("/api/durable").error()).isEqualTo("This Bobbin has no durable calls.");
    }

    @Test
    void aJobCanBeRunAndDisabled() throws Exception {
        JsonNode job = client.get("/api/snapshot").ok().at("/jobs/0");

        client.post("/api/jobs/run", Map.of("id", job.path("id").asString())).ok();
        app.service.reports.acquire();
        client.post("/api/settings", Map.of(job.path("enabledKey").asString(), false))
                .ok();

        assertThat(app.bobbin.snapshot().jobs().get(0).enabled()).isFalse();
        assertThat(log.with(CHANGE)).contains(CHANGE + "ran the job \"Orders.report\".");
    }

    @Test
    void aValueCannotAddALineToTheLog() throws IOException {
        client.post("/api/settings", Map.of("bobbin.pool.work.max-threads", "7\n"))
                .ok();

        assertThat(log.with(CHANGE)).containsExactly(CHANGE + "set {\"bobbin.pool.work.max-threads\":\"7\\n\"}.");
    }

    @Test
    void deadCallsAreListedRetriedAndDeleted(@TempDir Path folder) throws Exception {
        try (WithDeadCalls dead = WithDeadCalls.to(folder, "ada", "bob")) {
            Client operator = dead.app().client;
            JsonNode state = operator.get("/api/durable").ok();
            assertThat(state.at("/backlog/dead").asInt()).isEqualTo(2);
            assertThat(state.at("/dead/0/method").asString()).isEqualTo("dev.bobbin.console.Mailer.send");
            Map<String, String> first = Map.of("id", state.at("/dead/0/id").asString());
            Map<String, String> second = Map.of("id", state.at("/dead/1/id").asString());
            dead.mailer().repaired = true;

            operator.post("/api/durable/retry", first).ok();
            operator.post("/api/durable/delete", second).ok();

            assertThat(state.at("/dead/0/failure").asString())
                    .contains("No mailbox for " + dead.mailer().sent.take());
            assertThat(operator.get("/api/durable").ok().at("/dead").size()).isEqualTo(0);
            assertThat(operator.post("/api/durable/retry", second).status()).isEqualTo(404);
            assertThat(log.with(CHANGE)).hasSize(2);
        }
    }
}
