package dev.bobbin.console;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Retry;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A durable service whose calls die until it is repaired. */
class Mailer {
    final BlockingQueue<String> sent = new LinkedBlockingQueue<>();
    volatile boolean repaired;

    @Async
    @Durable
    @Retry(attempts = 1)
    void send(String to) throws IOException {
        if (!repaired) {
            throw new IOException("No mailbox for " + to);
        }
        sent.add(to);
    }
}
