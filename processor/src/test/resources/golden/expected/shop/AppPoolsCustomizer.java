package shop;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Generated;
import java.time.Duration;

/**
 * Defines the pools that {@code AppPools} declares.
 */
@Generated("shop.AppPools")
public final class AppPoolsCustomizer implements Bobbin.Customizer {
    /**
     * Makes a customizer to pass to {@code Bobbin.Builder.customize}.
     */
    public AppPoolsCustomizer() {
    }

    @Override
    public void customize(Bobbin.Builder builder) {
        builder.define(PoolSpec.io("db-read")
                .maxThreads(8)
                .blockTimeout(Duration.ofSeconds(2))
                .policy(Policy.BLOCK)
                .queueOrder(QueueOrder.PRIORITY));
        builder.pool(PoolSpec.cpu("cpu")
                .queueCapacity(500));
    }
}
