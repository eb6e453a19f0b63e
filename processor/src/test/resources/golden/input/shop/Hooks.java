package shop;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

public class Hooks {
    @Async(timeout = "5m")
    @Retry(attempts = 5, delay = "200ms", attemptTimeout = "2s", on = IOException.class, recover = "park")
    @Limit(concurrent = 3, rate = "50/s", queued = 1000)
    @CircuitBreaker
    public boolean deliver(@OrderedBy @LimitedBy String customer, long event) throws IOException {
        return true;
    }

    boolean park(String customer, long event, Throwable cause) {
        return false;
    }

    @Async(pool = "db-read")
    @Batched(maxSize = 200)
    public Map<String, URI> address(List<String> customers) {
        return Map.of();
    }
}
