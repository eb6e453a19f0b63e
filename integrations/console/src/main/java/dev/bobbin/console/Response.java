package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** An answer, which may be sent to any number of clients. */
final class Response {
    /** Trusted types make the browser itself reject any code of the page that would turn text into markup. */
    private static final String CONTENT_SECURITY_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'; trusted-types 'none'";

    private static final String JSON = "application/json";

    /** The JDK's server keeps a buffer of twice the largest write for as long as a connection lasts. */
    private static final int MAX_WRITE = 32 * 1024;

    private final int status;
    private final String type;
    private final byte[] body;

    private Response(int status, String type, byte[] body) {
        this.status = status;
        this.type = type;
        this.body = body;
    }

    static Response file(String type, byte[] content) {
        return new Response(HTTP_OK, type, content);
    }

    static Response json(Map<String, ?> value) {
        return new Response(HTTP_OK, JSON, Json.bytes(value));
    }

    static Response error(int status, String message) {
        return new Response(status, JSON, Json.bytes(Map.of("error", message)));
    }

    int status() {
        return status;
    }

    void send(HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type);
        headers.set("Content-Security-Policy", CONTENT_SECURITY_POLICY);
        headers.set("Cache-Control", "no-store");
        headers.set("Cross-Origin-Resource-Policy", "same-origin");
        headers.set("Referrer-Policy", "no-referrer");
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("X-Frame-Options", "DENY");
        if (exchange.getRequestMethod().equals("HEAD")) {
            // Otherwise the server would skip the request's body itself, and keep the connection if that failed.
            exchange.getRequestBody().close();
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        exchange.sendResponseHeaders(status, body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            for (int sent = 0; sent < body.length; sent += MAX_WRITE) {
                out.write(body, sent, Math.min(MAX_WRITE, body.length - sent));
            }
        }
    }
}
