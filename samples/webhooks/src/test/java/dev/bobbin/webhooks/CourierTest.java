package dev.bobbin.webhooks;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.testing.BobbinExtension;
import dev.bobbin.testing.TestBobbin;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The delivery rules on the virtual clock: no threads, no sockets and no waiting. */
class CourierTest {
    @RegisterExtension
    static final BobbinExtension BOBBIN = BobbinExtension.with(new WebhooksCustomizer());

    private record Request(String customer, long event, long millis) {}

    private final List<Request> requests = new ArrayList<>();
    private final Set<String> down = new HashSet<>();
    private TestBobbin kit;
    private DeliveryLog log;
    private CourierAsync courier;

    @BeforeEach
    void createService(TestBobbin kit, @TempDir Path folder) throws SQLException {
        long start = kit.clock().millis();
        Endpoints endpoints = (customer, event) -> {
            requests.add(new Request(customer, event.id(), kit.clock().millis() - start));
            if (down.contains(customer)) {
                throw new IOException("HTTP 503");
            }
        };
        this.kit = kit;
        log = new DeliveryLog(folder.resolve("deliveries.db"));
        log.createTable();
        courier = CourierAsync.create(new Courier(endpoints, DeliveryLogAsync.create(log, kit.bobbin())), kit.bobbin());
    }

    @Test
    void aCustomerGetsFiftyEventsASecond() {
        send("shop", 1, 4);
        kit.advance(Duration.ofSeconds(1));

        assertThat(timesOf("shop")).containsExactly(0L, 20L, 40L, 60L).inOrder();
    }

    @Test
    void laterEventsWaitWhileOneIsRetried() {
        down.add("shop");
        send("shop", 1, 3);
        kit.advance(Duration.ofMillis(100));
        down.clear();
        kit.advance(Duration.ofSeconds(1));

        assertThat(eventsOf("shop")).containsExactly(1L, 1L, 1L, 2L, 3L).inOrder();
    }

    @Test
    void anEventIsParkedWithItsCauseAfterFourAttempts() throws SQLException {
        down.add("shop");
        send("shop", 1, 1);
        kit.advance(Duration.ofSeconds(1));

        assertThat(eventsOf("shop")).hasSize(4);
        assertThat(log.of("shop")).containsExactly(new Delivery("shop", event(1), "java.io.IOException: HTTP 503"));
    }

    @Test
    void aDeadCustomerDelaysNobodyElse() throws SQLException {
        down.add("dead");
        send("dead", 1, 500);
        send("shop", 1, 4);
        kit.advance(Duration.ofSeconds(2));

        assertThat(timesOf("shop")).containsExactly(0L, 20L, 40L, 60L).inOrder();
        assertThat(eventsOf("dead")).hasSize(8);
        assertThat(log.of("dead").stream().filter(Delivery::isParked)).hasSize(500);
    }

    @Test
    void aDeadCustomerGetsAnotherChanceAfterAMinute() {
        down.add("shop");
        send("shop", 1, 2);
        kit.advance(Duration.ofSeconds(59));
        down.clear();
        requests.clear();

        send("shop", 3, 3);
        kit.advance(Duration.ofSeconds(3));
        send("shop", 4, 5);
        kit.advance(Duration.ofSeconds(1));

        assertThat(eventsOf("shop")).containsExactly(4L, 5L).inOrder();
    }

    @Test
    void deliveriesAreLoggedTogetherAfterATenthOfASecond() throws SQLException {
        send("shop", 1, 4);

        kit.advance(Duration.ofMillis(99));
        assertThat(log.of("shop")).isEmpty();
        kit.advance(Duration.ofMillis(1));
        assertThat(log.of("shop")).hasSize(4);
    }

    @Test
    void closingFinishesTheRetriesAndTheLog() throws SQLException {
        down.add("shop");
        send("shop", 1, 3);
        down.clear();

        kit.bobbin().close();

        assertThat(log.of("shop").stream().map(Delivery::isParked)).containsExactly(false, false, false);
    }

    private void send(String customer, long first, long last) {
        LongStream.rangeClosed(first, last).forEach(id -> courier.deliver(customer, event(id)));
    }

    private static Event event(long id) {
        return new Event(id, "{}");
    }

    private List<Long> eventsOf(String customer) {
        return requestsTo(customer).stream().map(Request::event).toList();
    }

    private List<Long> timesOf(String customer) {
        return requestsTo(customer).stream().map(Request::millis).toList();
    }

    private List<Request> requestsTo(String customer) {
        return requests.stream().filter(it -> it.customer().equals(customer)).toList();
    }
}
