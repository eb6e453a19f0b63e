package dev.bobbin.quickstart;

import static dev.bobbin.Policy.CALLER_RUNS;

import dev.bobbin.Async;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.inject.Inject;

/** Work that waits, so it runs on {@code io}. Bobbin generates {@code DiskAsync} from it. */
class Disk {
    @SuppressWarnings("ArrayRecordComponent") // Passed along, never compared.
    record Contents(byte[] bytes, String thread) {}

    @Inject
    Disk() {}

    @Async(pool = "io", policy = CALLER_RUNS)
    Contents read(Path file) throws IOException {
        return new Contents(Files.readAllBytes(file), Thread.currentThread().getName());
    }
}
