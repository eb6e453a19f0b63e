package dev.bobbin.webhooks;

import dev.bobbin.Async;
import dev.bobbin.CircuitBreaker;
import dev.bobbin.Limit;
import dev.bobbin.LimitedBy;
import dev.bobbin.OrderedBy;
import dev.bobbin.Retry;
import dev.bobbin.pool.CircuitOpenException;
import java.io.IOException;
import javax.inject.Inject;

/** Delivers events. Bobbin generates {@code CourierAsync} from it, which is what the rest of the service calls. */
class Courier {
    private final Endpoints endpoints;
    private final DeliveryLogAsync log;

    @Inject
    Courier(Endpoints endpoints, DeliveryLogAsync log) {
        this.endpoints = endpoints;
        this.log = log;
    }

    /**
     * Each customer has its own order, rate and breaker. An open breaker is not worth a retry: giving up at once keeps a
     * dead customer's events from filling the pool that all customers share.
     */
    @Async
    @Retry(attempts = 4, delay = "50ms", attemptTimeout = "2s", except = CircuitOpenException.class, recover = "park")
    @CircuitBreaker(window = 8, failureRate = 1, openFor = "1m")
    @Limit(rate = "50/s")
    void deliver(@OrderedBy @LimitedBy String customer, Event event) throws IOException, InterruptedException {
        endpoints.post(customer, event);
        log.add(Delivery.delivered(customer, event));
    }

    /** Sends a test event once, past the customer's queue and breaker. The future tells the caller how it went. */
    @Async(timeout = "2s", awaitable = true)
    void ping(String customer) throws IOException, InterruptedException {
        endpoints.post(customer, new Event(0, "{\"type\": \"ping\"}"));
    }

    /** Keeps an event that could not be delivered, so that it can be sent again when the customer is back. */
    void park(String customer, Event event, Throwable cause) {
        log.add(Delivery.parked(customer, event, cause));
    }
}
