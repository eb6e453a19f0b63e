package dev.bobbin.thumbnails;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Turns requests into calls, and their outcomes into answers. A request's id is also that of its thumbnail. */
final class Api implements HttpHandler {
    static final int MOST_BYTES = 5 << 20;

    private static final Logger log = LoggerFactory.getLogger(Api.class);
    private static final Pattern PHOTOS = Pattern.compile("/users/([^/]*)/photos(?:/([^/]+))?/?");
    private static final String TEXT = "text/plain; charset=utf-8";

    private final ScalerAsync scaler;
    private final Store store;
    private final PrometheusMeterRegistry metrics;

    @Inject
    Api(ScalerAsync scaler, Store store, PrometheusMeterRegistry metrics) {
        this.scaler = scaler;
        this.store = store;
        this.metrics = metrics;
    }

    @Override
    public void handle(HttpExchange exchange) {
        String id = UUID.randomUUID().toString();
        exchange.getResponseHeaders().set("X-Request-Id", id);
        // Bobbin restores the MDC when this task ends.
        MDC.put("request", id);
        try {
            route(exchange, id);
        } catch (BadRequest | IOException | RuntimeException e) {
            fail(exchange, e);
        }
    }

    private void route(HttpExchange exchange, String id) throws BadRequest, IOException {
        String path = exchange.getRequestURI().getRawPath().toLowerCase(Locale.ROOT);
        Matcher photos = PHOTOS.matcher(path);
        if (path.equals("/metrics")) {
            require(exchange, "GET");
            send(
                    exchange,
                    200,
                    "text/plain; version=0.0.4; charset=utf-8",
                    metrics.scrape().getBytes(UTF_8));
        } else if (!photos.matches()) {
            throw new BadRequest(404, "Try POST /users/NAME/photos, GET /users/NAME/photos/latest or GET /metrics.");
        } else if (!Store.USER.matcher(photos.group(1)).matches()) {
            throw new BadRequest(400, "A user's name is 1 to 64 letters, digits, hyphens or underscores.");
        } else if (photos.group(2) == null) {
            require(exchange, "POST");
            upload(exchange, photos.group(1), id);
        } else {
            require(exchange, "GET");
            download(exchange, photos.group(1), photos.group(2));
        }
    }

    private void upload(HttpExchange exchange, String user, String id) throws BadRequest, IOException {
        byte[] image = exchange.getRequestBody().readNBytes(MOST_BYTES + 1);
        if (image.length > MOST_BYTES) {
            throw new BadRequest(413, "An upload may have at most " + MOST_BYTES + " bytes.");
        }
        var unused = scaler.scale(user, id, image).whenComplete((nothing, failure) -> {
            // A callback gets no context from Bobbin.
            MDC.MDCCloseable request = MDC.putCloseable("request", id);
            try (request) {
                answerUpload(exchange, "/users/" + user + "/photos/" + id, failure);
            }
        });
    }

    private static void answerUpload(HttpExchange exchange, String location, @Nullable Throwable failure) {
        if (failure == null) {
            exchange.getResponseHeaders().set("Location", location);
            say(exchange, 202, location);
        } else {
            fail(exchange, failure);
        }
    }

    private void download(HttpExchange exchange, String user, String id) throws BadRequest, IOException {
        try {
            send(exchange, 200, "image/png", store.read(user, id));
        } catch (NoSuchFileException e) {
            throw new BadRequest(404, "There is no such thumbnail, or not yet.");
        }
    }

    private static void require(HttpExchange exchange, String method) throws BadRequest {
        if (!exchange.getRequestMethod().equals(method)) {
            exchange.getResponseHeaders().set("Allow", method);
            throw new BadRequest(405, "Use " + method + " here.");
        }
    }

    private static void fail(HttpExchange exchange, Throwable failure) {
        if (failure instanceof BadRequest bad) {
            say(exchange, bad.status, String.valueOf(bad.getMessage()));
        } else if (failure instanceof RejectedExecutionException) {
            exchange.getResponseHeaders().set("Retry-After", "1");
            say(exchange, 503, "Too many uploads are waiting. Try again shortly.");
        } else {
            log.error("The request failed", failure);
            say(exchange, 500, "The request failed. The log has the cause, under its X-Request-Id.");
        }
    }

    private static void say(HttpExchange exchange, int status, String text) {
        log.info("{} {}", status, text);
        send(exchange, status, TEXT, (text + "\n").getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        } catch (IOException e) {
            log.info("The answer did not reach the client: {}", e.toString());
        }
    }
}
