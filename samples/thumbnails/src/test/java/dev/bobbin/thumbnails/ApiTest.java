package dev.bobbin.thumbnails;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    private static final String OLD = "old/" + UUID.randomUUID() + ".png";
    private static final String RECENT = "old/" + UUID.randomUUID() + ".png";
    private static final String FOREIGN = "old/holiday.png";

    @TempDir
    static Path folder;

    private static Service service;

    @BeforeAll
    static void start() throws Exception {
        Files.createDirectory(folder.resolve("old"));
        Files.setLastModifiedTime(Files.createFile(folder.resolve(OLD)), FileTime.fromMillis(0));
        Files.setLastModifiedTime(Files.createFile(folder.resolve(FOREIGN)), FileTime.fromMillis(0));
        Files.createFile(folder.resolve(RECENT));
        service = new Service(Thumbnails.class, folder);
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void anUploadIsScaledOnCpuAndStoredOnIoUnderItsRequestId() throws Exception {
        HttpResponse<String> answer =
                service.post("/users/Ada/photos", Images.of("jpeg", 640, 480)).get();
        assertThat(answer.statusCode()).isEqualTo(202);
        String id = answer.headers().firstValue("X-Request-Id").orElseThrow();

        service.awaitLog("\\[bobbin-cpu-\\d+] \\[" + id + "] Scaled");
        service.awaitLog("\\[bobbin-io-\\d+] \\[" + id + "] Stored for ada");
        service.awaitLog("\\[" + id + "] 202");
        String location = answer.headers().firstValue("Location").orElseThrow();
        assertThat(Images.sizeOf(service.get(location).body())).isEqualTo("128x96");
        assertThat(Images.sizeOf(service.get("/users/ada/photos/latest").body()))
                .isEqualTo("128x96");

        String metrics = new String(service.get("/metrics").body(), UTF_8);
        assertThat(metrics).contains("executor_pool_max_threads{name=\"io\"} 8.0");
        assertThat(metrics).contains("bobbin_method_run_seconds_count{method=\"Scaler.scale\",name=\"cpu\"}");
    }

    @Test
    void aBadUploadIsToldWhatIsWrong() throws Exception {
        byte[] png = Images.of("png", 300, 300);
        assertRejected("/users/bob/photos", new byte[0], 415, "Send a PNG");
        assertRejected("/users/bob/photos", "hello".getBytes(UTF_8), 415, "Send a PNG");
        assertRejected("/users/bob/photos", Arrays.copyOf(png, png.length / 2), 400, "damaged");
        assertRejected("/users/bob/photos", new byte[2 * Api.MOST_BYTES], 413, "bytes");
        assertRejected("/users/bob/photos", Images.of("png", 5_001, 5_000), 413, "pixels");
        assertRejected("/users/../photos", png, 400, "name");
        assertRejected("/users/bob/photos/latest", png, 405, "Use GET");
        assertRejected("/photos", png, 404, "POST /users/NAME/photos");
        assertThat(service.get("/users/bob/photos/latest").statusCode()).isEqualTo(404);
        assertThat(service.get("/users/old/photos/holiday").statusCode()).isEqualTo(404);
    }

    @Test
    void theCleanUpDeletesOnlyOldThumbnails() throws Exception {
        service.awaitLog("Old thumbnails deleted: 1");
        assertThat(Files.exists(folder.resolve(OLD))).isFalse();
        assertThat(Files.exists(folder.resolve(RECENT))).isTrue();
        assertThat(Files.exists(folder.resolve(FOREIGN))).isTrue();
    }

    private static void assertRejected(String path, byte[] body, int status, String reason) throws Exception {
        HttpResponse<String> answer = service.post(path, body).get();
        assertThat(answer.body()).contains(reason);
        assertThat(answer.statusCode()).isEqualTo(status);
    }
}
