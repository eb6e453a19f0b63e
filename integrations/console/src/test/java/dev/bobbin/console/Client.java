package dev.bobbin.console;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Speaks HTTP over a plain socket, since the JDK's client would not send a wrong header or half a request. */
record Client(URI address, String token) {
    record Answer(int status, String head, String body) {
        JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        String error() {
            return json().path("error").asString();
        }

        JsonNode ok() {
            assertWithMessage(body).that(status).isEqualTo(200);
            return json();
        }

        String header(String name) {
            return head.lines()
                    .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                    .map(line -> line.substring(name.length() + 1).strip())
                    .findFirst()
                    .orElse(null);
        }
    }

    String host() {
        return "Host: " + address.getAuthority();
    }

    String bearer() {
        return "Authorization: Bearer " + token;
    }

    Answer get(String path) throws IOException {
        return send("GET " + path, "", host(), bearer());
    }

    Answer post(String path, Map<String, ?> fields) throws IOException {
        return post(path, JsonMapper.shared().writeValueAsString(fields));
    }

    Answer post(String path, String body) throws IOException {
        return send("POST " + path, body, host(), bearer());
    }

    Answer send(String methodAndPath, String body, String... headers) throws IOException {
        String request = methodAndPath + " HTTP/1.1\r\n" + String.join("\r\n", headers)
                + "\r\nConnection: close\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
        try (Socket socket = begin(request)) {
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            if (parts.length < 2) {
                throw new IOException("The connection was closed without an answer.");
            }
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    /** Connects, and sends this much. */
    Socket begin(String text) throws IOException {
        Socket socket = new Socket(address.getHost(), address.getPort());
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }
}
