package dev.bobbin.testing.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.testing.BobbinExtension;
import dev.bobbin.testing.TestBobbin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example of a customized Bobbin in docs/testing.md. */
class OwnPoolsTest {
    @RegisterExtension
    static final BobbinExtension BOBBIN =
            BobbinExtension.with(builder -> builder.pool(PoolSpec.single("db").queueCapacity(0)));

    @Test
    void aFullPoolRefuses(TestBobbin kit) {
        OrdersAsync orders = OrdersAsync.create(new Orders(), kit.stepwise().bobbin());

        orders.total(1);

        assertEquals(-1, orders.total(2).exceptionally(refusal -> -1).join());
    }
}
