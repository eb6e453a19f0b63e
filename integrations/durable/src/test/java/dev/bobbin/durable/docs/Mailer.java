package dev.bobbin.durable.docs;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class Mailer {
    record Receipt(long order) {}

    final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

    @Async(pool = "mail")
    @Durable
    @Retry(attempts = 10, delay = "5s", maxDelay = "1h")
    public void send(String to, Receipt receipt) {
        sent.add(to);
    }

    @Scheduled(cron = "0 3 * * *", zone = "UTC")
    @Durable
    void sweep() {}
}
