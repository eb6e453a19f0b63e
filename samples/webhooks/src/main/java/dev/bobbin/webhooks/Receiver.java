package dev.bobbin.webhooks;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntPredicate;

/** Plays the customers' servers, on the loopback interface. */
final class Receiver implements AutoCloseable {
    final List<Customer> customers;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    /** There is always a healthy, a flaky and a dead customer. */
    Receiver(List<Customer> others) throws IOException {
        customers = new ArrayList<>(List.of(
                new Customer("healthy", Duration.ZERO, request -> true),
                new Customer("flaky", Duration.ZERO, request -> request % 5 > 1),
                new Customer("dead", Duration.ZERO, request -> false)));
        customers.addAll(others);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        customers.forEach(customer -> server.createContext("/" + customer.name, customer));
        server.setExecutor(threads);
        server.start();
    }

    Map<String, URI> addresses() {
        URI root = URI.create("http://localhost:" + server.getAddress().getPort() + "/");
        Map<String, URI> addresses = new HashMap<>();
        customers.forEach(customer -> addresses.put(customer.name, root.resolve(customer.name)));
        return addresses;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    /** Accepts some requests, chosen by their number, and answers the others with 503. */
    static final class Customer implements HttpHandler {
        final String name;

        private final Duration answersAfter;
        private final IntPredicate accepts;
        private int requests;
        private long lastAccepted;
        private boolean inOrder = true;

        Customer(String name, Duration answersAfter, IntPredicate accepts) {
            this.name = name;
            this.answersAfter = answersAfter;
            this.accepts = accepts;
        }

        @Override
        public void handle(HttpExchange exchange) throws IOException {
            try (exchange) {
                exchange.getRequestBody().readAllBytes();
                Thread.sleep(answersAfter.toMillis());
                long event = Long.parseLong(exchange.getRequestHeaders().getFirst("Webhook-Id"));
                exchange.sendResponseHeaders(receive(event) ? 204 : 503, -1);
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }

        private synchronized boolean receive(long event) {
            if (!accepts.test(++requests)) {
                return false;
            }
            inOrder &= event >= lastAccepted;
            lastAccepted = event;
            return true;
        }

        synchronized int requests() {
            return requests;
        }

        synchronized boolean receivedInOrder() {
            return inOrder;
        }
    }
}
