package dev.bobbin.signup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

/** Code that knows nothing of Bobbin, and runs on its {@code io} pool. */
@Service
class Accounts {
    private static final Logger LOG = LoggerFactory.getLogger(Accounts.class);

    @Async
    public CompletableFuture<String> open(String user) {
        LOG.info("Opened an account.");
        return completedFuture(user + "@example.com");
    }
}
