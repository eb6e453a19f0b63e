package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * Checks a request, and hands it to the page's files or the API. The files are the same for everyone and hold no data, so
 * they alone need no token: the page has to load before it can send the one in its address.
 */
final class Router {
    static final int MAX_BODY_BYTES = 64 * 1024;

    private final Hosts hosts;
    private final Token token;
    private final Api api;
    private final PageFiles files = new PageFiles();

    Router(Hosts hosts, Token token, Api api) {
        this.hosts = hosts;
        this.token = token;
        this.api = api;
    }

    /** Runs {@code onTrusted} once a request with the token has been read in full. */
    Response answer(HttpExchange exchange, Runnable onTrusted) throws IOException {
        try {
            hosts.check(exchange.getRequestHeaders());
            String path = Objects.toString(exchange.getRequestURI().getRawPath(), "");
            Response file = files.find(path);
            if (file != null) {
                requireMethod(exchange, "GET", "HEAD");
                return file;
            }
            requireToken(exchange);
            if (api.isChange(path)) {
                requireMethod(exchange, "POST");
                byte[] body = readBody(exchange);
                onTrusted.run();
                return api.change(path, body, exchange.getRemoteAddress().getAddress());
            }
            api.requireRead(path);
            requireMethod(exchange, "GET", "HEAD");
            onTrusted.run();
            return api.read(path, exchange.getRequestURI().getQuery());
        } catch (HttpError e) {
            return e.response();
        }
    }

    private void requireToken(HttpExchange exchange) {
        if (!token.isIn(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
            throw new HttpError(
                    HTTP_UNAUTHORIZED, "The token is missing or wrong. Send it as \"Authorization: Bearer TOKEN\".");
        }
    }

    private static void requireMethod(HttpExchange exchange, String... allowed) {
        if (!List.of(allowed).contains(exchange.getRequestMethod())) {
            exchange.getResponseHeaders().set("Allow", String.join(", ", allowed));
            throw new HttpError(HTTP_BAD_METHOD, "This address takes a " + allowed[0] + " request.");
        }
    }

    private static byte[] readBody(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            exchange.getResponseHeaders().set("Connection", "close");
            throw new HttpError(HTTP_ENTITY_TOO_LARGE, "The request's body is over " + MAX_BODY_BYTES + " bytes.");
        }
        return body;
    }
}
