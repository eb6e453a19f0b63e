package dev.bobbin.webhooks;

import static com.google.common.truth.Truth.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LiveTrafficTest {
    @Test
    @Timeout(60)
    void theConsoleShowsTheJobsAndTheDeadCustomersAlarm(@TempDir Path folder) throws Exception {
        try (LiveTraffic traffic = new LiveTraffic(folder.resolve("traffic.db"))) {
            URI address = traffic.console.uri();
            HttpRequest request = HttpRequest.newBuilder(address.resolve("/api/snapshot"))
                    .header("Authorization", "Bearer " + address.getFragment().replace("token=", ""))
                    .build();
            HttpClient client = HttpClient.newHttpClient();

            String snapshot = "";
            while (!snapshot.contains("CIRCUIT_OPEN")) {
                Thread.sleep(100);
                snapshot = client.send(request, BodyHandlers.ofString()).body();
            }

            assertThat(snapshot).contains("Courier.deliver");
            assertThat(snapshot).contains("Shop.trimLog");
        }
    }
}
