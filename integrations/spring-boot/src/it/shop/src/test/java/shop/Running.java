package shop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** The shop in a JVM of its own. */
final class Running implements AutoCloseable {
    private final HttpClient client = HttpClient.newHttpClient();
    private final BlockingQueue<Optional<String>> unread = new LinkedBlockingQueue<>();
    private final StringBuffer log = new StringBuffer();
    private final Process process;
    private final Thread reader;
    private String port;

    Running(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of(arguments));
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        reader = new Thread(() -> {
            try {
                process.inputReader().lines().forEach(line -> {
                    log.append(line).append('\n');
                    unread.add(Optional.of(line));
                });
            } catch (UncheckedIOException killed) {
                log.append(killed);
            }
            unread.add(Optional.empty());
        });
        reader.start();
    }

    void awaitReady() throws InterruptedException {
        port = await("READY ").substring("READY ".length());
    }

    /** Returns the next line that holds this text. */
    String await(String text) throws InterruptedException {
        while (true) {
            String line = unread.take().orElseThrow(() -> new AssertionError("It ended before " + text + ":\n" + log));
            if (line.contains(text)) {
                return line;
            }
        }
    }

    CompletableFuture<HttpResponse<String>> request(String method, String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString("ada:secret".getBytes()))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    int post(String path) {
        return request("POST", path).join().statusCode();
    }

    String get(String path) {
        return request("GET", path).join().body();
    }

    /** Sends SIGTERM. The process's own method would close its streams too. */
    void terminate() {
        process.toHandle().destroy();
    }

    void pressEnter() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    /** Waits for the end, and returns all the output. */
    String awaitExit() throws InterruptedException {
        process.waitFor();
        reader.join();
        return log.toString();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        System.out.println(log);
    }
}
