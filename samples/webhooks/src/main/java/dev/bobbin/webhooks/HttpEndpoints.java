package dev.bobbin.webhooks;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.Objects;
import javax.inject.Inject;

/** Posts an event once. It needs no timeout of its own, because Bobbin interrupts an attempt that takes too long. */
class HttpEndpoints implements Endpoints {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, URI> addresses;

    @Inject
    HttpEndpoints(Map<String, URI> addresses) {
        this.addresses = addresses;
    }

    @Override
    public void post(String customer, Event event) throws IOException, InterruptedException {
        URI address = Objects.requireNonNull(addresses.get(customer), "The customer has no address");
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Content-Type", "application/json")
                .header("Webhook-Id", Long.toString(event.id()))
                .POST(BodyPublishers.ofString(event.json()))
                .build();
        int status = client.send(request, BodyHandlers.discarding()).statusCode();
        if (status / 100 != 2) {
            throw new IOException("HTTP " + status);
        }
    }
}
