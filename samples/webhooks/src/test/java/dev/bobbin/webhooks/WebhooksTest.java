package dev.bobbin.webhooks;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole application, with real threads, HTTP and SQLite. */
class WebhooksTest {
    @Test
    void everyEventIsDeliveredOrParkedAndLogged(@TempDir Path folder) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Webhooks.run(folder.resolve("deliveries.db"), new PrintStream(out, true, UTF_8));

        String report = out.toString(UTF_8).replaceAll(" +", " ");
        assertThat(report.lines().toList())
                .containsAtLeast("healthy 30 30 0 yes", "flaky 49 30 0 yes", "dead 8 0 30 yes");
        assertThat(report).contains("DeliveryLog.add: 90 calls in");
    }
}
