package dev.bobbin.testing.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.runtime.Bobbin;
import dev.bobbin.testing.BobbinExtension;
import dev.bobbin.testing.TestBobbin;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The examples in docs/testing.md. */
@ExtendWith(BobbinExtension.class)
class OrdersTest {
    @Test
    void totals(Bobbin bobbin) {
        OrdersAsync orders = OrdersAsync.create(new Orders(), bobbin);

        assertEquals(15, orders.total(3).join());
    }

    @Test
    void timesOutWhenThePoolIsBusy(TestBobbin kit) {
        OrdersAsync orders = OrdersAsync.create(new Orders(), kit.stepwise().bobbin());

        CompletableFuture<Integer> total = orders.total(3);
        kit.advance(Duration.ofSeconds(2));

        CompletionException thrown = assertThrows(CompletionException.class, total::join);
        assertInstanceOf(TimeoutException.class, thrown.getCause());
    }

    @Test
    void sweepsEveryNight(TestBobbin kit) {
        Orders orders = new Orders();
        OrdersSchedule.create(orders, kit.bobbin()).start();

        kit.advance(Duration.ofDays(7));

        assertEquals(7, orders.sweeps);
    }

    @Test
    void refusesABadAddress(TestBobbin kit) {
        OrdersAsync.create(new Orders(), kit.bobbin()).confirm("nobody");

        assertEquals("Orders.confirm", kit.takeFailures().get(0).task());
    }

    @Test
    void withoutTheExtension() {
        try (TestBobbin kit = TestBobbin.create()) {
            OrdersAsync orders = OrdersAsync.create(new Orders(), kit.bobbin());

            assertEquals(5, orders.total(1).join());
        }
    }
}
