package dev.bobbin.consumers.shop;

import dev.bobbin.Async;
import dev.bobbin.Scheduled;
import java.util.concurrent.Semaphore;
import javax.inject.Inject;
import javax.inject.Provider;
import javax.inject.Singleton;

@Singleton
class Reports {
    final Semaphore refreshed = new Semaphore(0);
    private final Provider<ReportsAsync> self;

    @Inject
    Reports(Provider<ReportsAsync> self) {
        this.self = self;
    }

    @Scheduled(fixedDelay = "5m")
    void refresh() {
        self.get().recount();
    }

    @Scheduled(cron = "0 9 * * MON-FRI", zone = "Europe/Paris")
    void publish() {}

    @Async(pool = "cpu")
    void recount() {
        refreshed.release();
    }
}
