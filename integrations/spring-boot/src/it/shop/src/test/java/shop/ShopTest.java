package shop;

import static com.google.common.truth.Truth.assertThat;

import com.jayway.jsonpath.JsonPath;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A start takes seconds, so each test follows one through several behaviours. */
class ShopTest {
    @TempDir
    Path folder;

    private String database() {
        return "--database=" + folder.resolve("shop.db");
    }

    @Test
    void theIndexIsOnTheClassPathOfAnUnpackedJar() throws Exception {
        try (ZipFile jar = new ZipFile(System.getProperty("app.jar"))) {
            assertThat(jar.getEntry("BOOT-INF/classes/BOBBIN-INF/")).isNotNull();
        }
    }

    @Test
    void theFatJarServesRequestsOnBobbinAndLosesNothingToSigterm() throws Exception {
        try (Running shop = new Running(
                "-jar",
                System.getProperty("app.jar"),
                database(),
                "--bobbin.durable.run=false",
                "--management.endpoint.bobbin.access=unrestricted")) {
            String console = shop.await("console is read-only").replaceFirst(".*(http://[^/]+).*", "$1");
            shop.awaitReady();
            theConsoleServesItsPageAndItsSnapshot(console);
            assertThat(shop.get("/async")).matches("bobbin-io-\\d+ r1 ada true");
            assertThat(shop.get("/callable")).startsWith("bobbin-io-");
            aDurableCallSharesJpasTransactionAndTheApplicationsMapper(shop);
            actuatorHasTheMetricsAndTheJobs(shop);

            assertThat(shop.post("/backlog/51")).isEqualTo(200);
            theEndpointShowsAndCancelsACall(shop);
            CompletableFuture<HttpResponse<String>> slow = shop.request("POST", "/slow");
            shop.await("HOLDING");
            shop.terminate();
            shop.await("Commencing graceful shutdown");
            shop.pressEnter();

            assertThat(slow.join().body()).isEqualTo("closing false");
            shop.awaitExit();
            assertThat(column("select name from entry where name like 'backlog%'"))
                    .hasSize(50);
            assertThat(column("select name from entry")).containsAtLeast("slow", "after the signal");
            assertThat(column("select task_data from bobbin_calls")).hasSize(2);
        }
    }

    private static void theConsoleServesItsPageAndItsSnapshot(String address) throws Exception {
        for (String path : List.of("/", "/api/snapshot")) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(address + path))
                    .header("Authorization", "Bearer token-of-the-shops-console")
                    .build();
            HttpResponse<String> response =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).isEqualTo(200);
            assertThat(response.body()).contains(path.equals("/") ? "<html" : "ledger");
        }
    }

    private void aDurableCallSharesJpasTransactionAndTheApplicationsMapper(Running shop) throws SQLException {
        assertThat(shop.post("/orders/bad")).isEqualTo(500);
        assertThat(shop.post("/orders/good")).isEqualTo(200);

        assertThat(column("select name from entry")).containsExactly("order good");
        List<String> calls = column("select task_data from bobbin_calls");
        assertThat(calls).hasSize(1);
        assertThat(calls.get(0)).contains("\"order_name\":\"good\"");
    }

    private static void actuatorHasTheMetricsAndTheJobs(Running shop) {
        assertThat(read(shop.get("/actuator/metrics/executor.pool.max?tag=name:ledger"), "$.measurements[*].value"))
                .containsExactly(1.0);
        assertThat(read(shop.get("/actuator/metrics/bobbin.durable.backlog"), "$.measurements[*].value"))
                .containsExactly(1.0);

        String tasks = shop.get("/actuator/scheduledtasks");
        assertThat(read(tasks, "$..runnable.target")).containsExactly("shop.Ledger.balance", "Mailer.digest");
        assertThat(read(tasks, "$.custom[*].trigger")).containsExactly("every 1h");
        assertThat(read(tasks, "$..nextExecution.time")).hasSize(2);
    }

    private static void theEndpointShowsAndCancelsACall(Running shop) {
        String snapshot = shop.get("/actuator/bobbin");
        assertThat(read(snapshot, "$.jobs[*].name")).containsExactly("Ledger.balance", "Mailer.digest");

        Object id = read(snapshot, "$.pools[?(@.name == 'ledger')]..[?(@.method == 'Ledger.post')].id")
                .get(0);
        assertThat(shop.request("DELETE", "/actuator/bobbin/" + id).join().body())
                .isEqualTo("{\"cancelled\":true}");
    }

    @Test
    void aDevToolsRestartLeavesNoThreadBehind() throws Exception {
        Path watched = Files.createDirectory(folder.resolve("watched"));
        try (Running shop = new Running(
                "-cp",
                System.getProperty("java.class.path"),
                Shop.class.getName(),
                database(),
                "--spring.devtools.restart.additional-paths=" + watched)) {
            shop.awaitReady();
            assertThat(shop.get("/async")).startsWith("bobbin-io-");

            Files.writeString(watched.resolve("change.txt"), "changed");
            shop.awaitReady();

            assertThat(shop.post("/orders/again")).isEqualTo(200);
            shop.await("MAILED again");
            assertThat(shop.get("/stale")).isEqualTo("[]");
            assertThat(shop.request("DELETE", "/actuator/bobbin/1").join().statusCode())
                    .isAnyOf(404, 405);
        }
    }

    private static List<Object> read(String json, String path) {
        return JsonPath.read(json, path);
    }

    private List<String> column(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
