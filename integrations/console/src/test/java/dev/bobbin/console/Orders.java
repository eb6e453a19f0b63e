package dev.bobbin.console;

import dev.bobbin.Async;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import dev.bobbin.Scheduled;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** A service whose calls do what a test needs: get stuck, fail or succeed. */
class Orders {
    final Semaphore started = new Semaphore(0);
    final CountDownLatch release = new CountDownLatch(1);
    final Semaphore reports = new Semaphore(0);

    @Async(pool = "work")
    String hold(@OrderedBy String key) throws InterruptedException {
        started.release();
        release.await();
        return key;
    }

    @Async
    String fail(String message) {
        throw new IllegalStateException(message);
    }

    @Async
    @Retry(attempts = 2, delay = "1ms")
    @Limit(concurrent = 3)
    @CircuitBreaker(window = 2, failureRate = 1, openFor = "1h")
    int charge(int cents) {
        if (cents < 0) {
            throw new IllegalArgumentException("The bank is down.");
        }
        return cents;
    }

    @Scheduled(fixedDelay = "1d", initialDelay = "1d")
    void report() {
        reports.release();
    }
}
