package dev.bobbin.testing;

import dev.bobbin.Async;
import dev.bobbin.OrderedBy;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** One method for each feature of a call. */
class Shop {
    @Async(pool = "never-defined")
    void fire(Runnable body) {
        body.run();
    }

    @Async(pool = "never-defined", priority = 5)
    void fireUrgently(Runnable body) {
        body.run();
    }

    @Async(timeout = "2s")
    <T> T within2s(Callable<T> body) throws Exception {
        return body.call();
    }

    @Async(timeout = "2s")
    CompletableFuture<String> awaitWithin2s(CompletableFuture<String> reply) {
        return reply;
    }

    @Async
    CompletableFuture<String> inOrder(@OrderedBy String key, Callable<CompletableFuture<String>> body)
            throws Exception {
        return body.call();
    }
}
