package shop;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.util.List;

public class Receipts {
    @Async
    @Durable
    @Retry(attempts = 10)
    public void send(String to, List<Long> orders, int copies) {}

    @Scheduled(cron = "0 3 * * *")
    @Durable(name = "shop.Receipts.purge")
    void sweep() {}
}
