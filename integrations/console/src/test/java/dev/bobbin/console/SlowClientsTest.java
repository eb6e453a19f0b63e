package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.console.Client.Answer;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowClientsTest {
    private static final String HALF_A_LINE = "GET /api/snap";
    private static final String HALF_THE_HEADERS = "GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: ";
    private static final String HALF_A_BODY = "POST /api/settings HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n";
    private static final String WITH_TOKEN = "Authorization: Bearer " + Application.TOKEN + "\r\n";

    private final List<Socket> sockets = new ArrayList<>();

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", HALF_A_LINE, HALF_THE_HEADERS, HALF_A_BODY + "\r\n{", HALF_A_BODY + WITH_TOKEN + "\r\n{"})
    void hundredsOfSlowClientsDoNotLockTheOperatorOut(String start) throws Exception {
        // No time limit comes to the rescue here.
        try (Application app = withTimeLimit(Duration.ofHours(1))) {
            for (int i = 0; i < 300; i++) {
                sockets.add(app.client.begin(start));
            }

            assertThat(app.client.get("/").status()).isEqualTo(200);
            assertThat(app.client.get("/api/snapshot").ok().has("pools")).isTrue();
            assertThat(busyThreads()).isAtMost(Exchanges.MAX_OPEN);
        }
    }

    @Test
    void roomIsNotMadeAtTheCostOfTheOperatorsRequest() throws Exception {
        try (Application app = withTimeLimit(Duration.ofHours(1))) {
            CountDownLatch goOn = new CountDownLatch(1);
            FutureTask<Answer> answer = beginChangeThatWaitsFor(goOn, app);
            for (int i = 0; i < 2 * Exchanges.MAX_OPEN; i++) {
                sockets.add(app.client.begin(HALF_A_LINE));
            }
            app.client.get("/api/console").ok();

            goOn.countDown();

            assertThat(answer.get().status()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {HALF_A_LINE, HALF_THE_HEADERS, HALF_A_BODY + "\r\n{", HALF_A_BODY + WITH_TOKEN + "\r\n{"})
    void aRequestThatStopsHalfwayIsCutOff(String start) throws Exception {
        try (Application app = withTimeLimit(Duration.ofMillis(50));
                Socket socket = app.client.begin(start)) {
            assertThat(readToTheEnd(socket)).doesNotContain("200 OK");
        }
    }

    @Test
    void aRequestThatKeepsTricklingIsCutOff() throws Exception {
        try (Application app = withTimeLimit(Duration.ofMillis(200));
                Socket socket = app.client.begin(HALF_THE_HEADERS)) {
            assertThrows(
                    SocketException.class,
                    () -> Await.until("it is cut off", () -> {
                        socket.getOutputStream().write('x');
                        return false;
                    }));
        }
    }

    @Test
    void aClientThatReadsNoAnswersIsCutOff() throws Exception {
        String requests = "GET /uplot/uPlot.esm.js HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
        try (Application app = withTimeLimit(Duration.ofMillis(200));
                Socket socket = app.client.begin(requests)) {
            assertThrows(
                    SocketException.class,
                    () -> Await.until("it is cut off", () -> {
                        socket.getOutputStream().write(requests.getBytes(UTF_8));
                        return false;
                    }));
        }
    }

    @Test
    void workThatHangsIsAnsweredForAtTheTimeLimitAndNotInterrupted() throws Exception {
        try (Workers workers = new Workers(Duration.ofMillis(10))) {
            CountDownLatch goOn = new CountDownLatch(1);
            Response done = Response.json(Map.of());
            var work = workers.start(() -> awaitUninterrupted(goOn) ? done : null);

            assertThat(workers.await(work).status()).isEqualTo(504);
            goOn.countDown();
            assertThat(work.get()).isSameInstanceAs(done);
        }
    }

    /** Cancelling a call runs its stages on the console's thread, which is how this one is made to wait. */
    private static FutureTask<Answer> beginChangeThatWaitsFor(CountDownLatch goOn, Application app) throws Exception {
        CountDownLatch begun = new CountDownLatch(1);
        app.stuckCall("a").whenComplete((result, failure) -> {
            begun.countDown();
            awaitUninterrupted(goOn);
        });
        String id =
                app.client.get("/api/snapshot").ok().at("/pools/2/running/0/id").asString();
        FutureTask<Answer> answer = new FutureTask<>(() -> app.client.post("/api/calls/cancel", Map.of("id", id)));
        new Thread(answer).start();
        begun.await();
        return answer;
    }

    private static boolean awaitUninterrupted(CountDownLatch latch) {
        try {
            latch.await();
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    private static Application withTimeLimit(Duration limit) {
        return new Application(console -> console.allowChanges(true).timeLimit(limit));
    }

    /** Fails with a {@code SocketTimeoutException} unless the server ends the connection. */
    private static String readToTheEnd(Socket socket) throws IOException {
        try {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (SocketException reset) {
            return "";
        }
    }

    private static int busyThreads() {
        return (int) Thread.getAllStackTraces().values().stream()
                .filter(stack -> List.of(stack).toString().contains("ServerImpl$Exchange.run"))
                .count();
    }
}
