package shop;

import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.util.concurrent.CompletableFuture;
import javax.inject.Singleton;

@Singleton
public class Reports {
    @Scheduled(fixedRate = "5m", initialDelay = "30s")
    void refresh() {}

    @Scheduled(pool = "cpu", fixedDelay = "1.5s")
    CompletableFuture<Void> compact() {
        return CompletableFuture.completedFuture(null);
    }

    @Scheduled(cron = "0 9 * * MON-FRI", zone = "Europe/Paris", timeout = "10m")
    @Retry(delay = "1m")
    void publish() {}
}
