package dev.bobbin.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bobbin.pool.NamedThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;

/** The JDK's HTTP server, on daemon threads and with a time limit on each client. */
final class Server implements AutoCloseable {
    private static final int ACCEPT_BACKLOG = 1024;

    private final Exchanges exchanges;
    private final Router router;
    private final HttpServer http;
    private boolean closed;

    Server(InetSocketAddress address, Duration timeLimit, Router router) {
        ThreadFactory daemons = new NamedThreadFactory("bobbin-console-http");
        this.router = router;
        exchanges = new Exchanges(daemons, timeLimit);
        try {
            // The server's dispatcher is a daemon only if the thread that starts it is one.
            http = CompletableFuture.supplyAsync(
                            () -> listen(address),
                            task -> daemons.newThread(task).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw new UncheckedIOException(
                        "The console cannot listen on " + address.getHostString() + ", port " + address.getPort() + ": "
                                + cause.getMessage() + ". Use an address of this machine and a free port, or port 0.",
                        cause);
            }
            throw e;
        }
    }

    int port() {
        return http.getAddress().getPort();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        exchanges.close();
        // The port is free only once the dispatcher has ended, and stop does not wait for that if it is interrupted.
        boolean interrupted = Thread.interrupted();
        http.stop(0);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private HttpServer listen(InetSocketAddress address) {
        try {
            HttpServer server = HttpServer.create(address, ACCEPT_BACKLOG);
            server.setExecutor(exchanges);
            server.createContext("/", this::handle);
            server.start();
            return server;
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    /** An {@code IOException} must get out of here, since only that makes the JDK's server forget a broken connection. */
    private void handle(HttpExchange exchange) throws IOException {
        Response response = router.answer(exchange, exchanges::trustCurrent);
        exchanges.restartClockOfCurrent();
        response.send(exchange);
    }
}
