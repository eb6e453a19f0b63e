package dev.bobbin.thumbnails;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs({OS.LINUX, OS.MAC})
@Tag("slow")
class SigtermTest {
    @TempDir
    Path folder;

    @Test
    void uploadsThatStillWaitForTheDiskAreStoredInOrder() throws Exception {
        try (Service service = new Service(WithStalledDisk.class, folder, "-Dbobbin.pool.io.queue-capacity=4")) {
            List<HttpResponse<String>> answers = new ArrayList<>();
            for (int width = 1; width <= 20; width++) {
                answers.add(service.post("/users/ada/photos", Images.of("png", width, 1))
                        .get());
            }
            List<HttpResponse<String>> accepted = withStatus(answers, 202);
            // Eight threads and four in the queue, less the permit that the clean-up may hold.
            assertThat(accepted.size()).isAnyOf(11, 12);
            assertThat(withStatus(answers, 503)).hasSize(20 - accepted.size());
            assertThat(Files.exists(folder.resolve("ada"))).isFalse();
            service.awaitLog("Pool \"io\" is rejecting tasks");

            service.terminate();
            for (int i = 0; i < accepted.size(); i++) {
                assertThat(sizeOnDisk(accepted.get(i))).isEqualTo((i + 1) + "x1");
            }
            assertThat(Images.sizeOf(Files.readAllBytes(folder.resolve("ada/latest.png"))))
                    .isEqualTo(accepted.size() + "x1");
        }
    }

    @Test
    void everyUploadAcceptedInTheMiddleOfAFloodIsStored() throws Exception {
        try (Service service = new Service(Thumbnails.class, folder, "-Dbobbin.pool.cpu.max-threads=2")) {
            byte[] image = Images.of("png", 1_000, 500);
            List<CompletableFuture<HttpResponse<String>>> flood = new ArrayList<>();
            for (int i = 0; i < 80; i++) {
                flood.add(service.post("/users/user" + i % 5 + "/photos", image));
            }
            service.awaitLog("] 202 ");
            service.terminate();

            List<HttpResponse<String>> answers = flood.stream()
                    .filter(answer ->
                            answer.handle((got, cutOff) -> got != null).join())
                    .map(CompletableFuture::join)
                    .toList();
            assertThat(withStatus(answers, 202)).isNotEmpty();
            assertThat(withStatus(answers, 202).size()
                            + withStatus(answers, 503).size())
                    .isEqualTo(answers.size());
            for (HttpResponse<String> accepted : withStatus(answers, 202)) {
                assertThat(sizeOnDisk(accepted)).isEqualTo("128x64");
            }
        }
    }

    private static List<HttpResponse<String>> withStatus(List<HttpResponse<String>> answers, int status) {
        return answers.stream().filter(answer -> answer.statusCode() == status).toList();
    }

    private String sizeOnDisk(HttpResponse<String> accepted) throws IOException {
        String file = accepted.body().strip().replace("/users/", "").replace("/photos", "") + ".png";
        return Images.sizeOf(Files.readAllBytes(folder.resolve(file)));
    }

    /** The service with its {@code io} pool paused, so that only the drain at exit can store anything. */
    static final class WithStalledDisk {
        private WithStalledDisk() {}

        public static void main(String[] args) throws IOException {
            Thumbnails.App app = DaggerThumbnails_App.factory().create(Path.of(args[1]));
            app.bobbin().pool("io").pause();
            Thumbnails.serve(app, Integer.parseInt(args[0]));
        }
    }
}
