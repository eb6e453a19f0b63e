package dev.bobbin.webhooks;

import dev.bobbin.Scheduled;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import javax.inject.Inject;
import javax.inject.Singleton;

/** Plays the business whose orders the customers want to hear of. Its jobs make the traffic of {@link LiveTraffic}. */
@Singleton
class Shop {
    private static final int TICKS_PER_WAVE = 400;

    private final CourierAsync courier;
    private final DeliveryLog log;
    private final List<String> customers;
    private final Set<String> everDown = ConcurrentHashMap.newKeySet();
    private long ticks;

    @Inject
    Shop(CourierAsync courier, DeliveryLog log, Map<String, URI> addresses) {
        this.courier = courier;
        this.log = log;
        this.customers = List.copyOf(addresses.keySet());
    }

    /** Two to six orders a second for each customer, in waves, so that the slowest falls behind and catches up again. */
    @Scheduled(fixedRate = "100ms", pool = "cpu")
    void sell() {
        double chance = 0.4 + 0.2 * Math.sin(2 * Math.PI * ++ticks / TICKS_PER_WAVE);
        for (String customer : customers) {
            if (ThreadLocalRandom.current().nextDouble() < chance) {
                courier.deliver(customer, new Event(ticks, "{\"type\": \"order.paid\"}"));
            }
        }
    }

    @Scheduled(fixedRate = "10s")
    @SuppressWarnings("FutureReturnValueIgnored") // The stage only prints.
    void checkCustomers() {
        for (String customer : customers) {
            courier.ping(customer).whenComplete((none, failure) -> {
                if (failure != null && everDown.add(customer)) {
                    System.out.println("The customer \"" + customer + "\" has failed a ping.");
                }
            });
        }
    }

    @Scheduled(cron = "*/5 * * * *", zone = "UTC", pool = "db")
    void trimLog() throws SQLException {
        log.keepLatest(100_000);
    }
}
