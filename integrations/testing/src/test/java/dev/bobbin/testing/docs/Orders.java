package dev.bobbin.testing.docs;

import dev.bobbin.Async;
import dev.bobbin.Scheduled;

/** The service that the examples in docs/testing.md test. */
class Orders {
    int sweeps;

    @Async(pool = "db", timeout = "2s")
    int total(int quantity) {
        return quantity * 5;
    }

    @Async(pool = "mail")
    void confirm(String address) {
        if (!address.contains("@")) {
            throw new IllegalArgumentException("Not an address");
        }
    }

    @Scheduled(cron = "0 3 * * *", zone = "UTC")
    void sweep() {
        sweeps++;
    }
}
