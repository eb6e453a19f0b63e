package dev.bobbin.thumbnails;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service in a JVM of its own, on a free port of the loopback interface. */
final class Service implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Path log;
    private final Process process;

    Service(Class<?> main, Path folder, String... options) throws IOException {
        log = folder.resolve("service.log");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(main.getName(), "0", folder.toString()));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    CompletableFuture<HttpResponse<String>> post(String path, byte[] body) throws Exception {
        return client.sendAsync(
                request(path).POST(BodyPublishers.ofByteArray(body)).build(), BodyHandlers.ofString());
    }

    HttpResponse<byte[]> get(String path) throws Exception {
        return client.send(request(path).build(), BodyHandlers.ofByteArray());
    }

    /** Waits until the log matches. */
    MatchResult awaitLog(String regex) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            boolean hope = process.isAlive() && System.nanoTime() - start < SECONDS.toNanos(PATIENCE_SECONDS);
            String text = Files.readString(log);
            Matcher matcher = Pattern.compile(regex).matcher(text);
            if (matcher.find()) {
                return matcher;
            }
            assertWithMessage("%s may yet appear in:\n%s", regex, text)
                    .that(hope)
                    .isTrue();
            Thread.sleep(10);
        }
    }

    /** Sends SIGTERM, and waits for the JVM to end. */
    void terminate() throws InterruptedException {
        process.destroy();
        assertWithMessage("the service has ended")
                .that(process.waitFor(PATIENCE_SECONDS, SECONDS))
                .isTrue();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private HttpRequest.Builder request(String path) throws IOException, InterruptedException, URISyntaxException {
        int port = Integer.parseInt(
                awaitLog("Listening on http://localhost:(\\d+)\\s").group(1));
        String host = InetAddress.getLoopbackAddress().getHostAddress();
        return HttpRequest.newBuilder(new URI("http", null, host, port, path, null, null));
    }
}
