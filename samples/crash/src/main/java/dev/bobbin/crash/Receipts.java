package dev.bobbin.crash;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Delivers receipts, as files in a folder. */
class Receipts {
    record Receipt(int order, String customer) {}

    private final Path outbox;

    Receipts(Path outbox) {
        this.outbox = outbox;
    }

    /** Safe to run twice: the order names the file, so a second run writes the same one again. */
    @Async(pool = "mail")
    @Durable
    void deliver(Receipt receipt) throws IOException, InterruptedException {
        Thread.sleep(40); // A slow mail server.
        Files.writeString(outbox.resolve(receipt.order() + ".txt"), "Thank you, " + receipt.customer() + ".");
    }
}
