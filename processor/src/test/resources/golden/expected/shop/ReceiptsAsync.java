package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.DurableOptions;
import dev.bobbin.runtime.dispatch.DurableRoute;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.RetryOptions;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;

/**
 * Calls the asynchronous methods of {@link Receipts} on their pools.
 */
@Generated("shop.Receipts")
public final class ReceiptsAsync {
    private final Receipts target;

    private final DurableRoute sendRoute;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public ReceiptsAsync(Receipts target, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        Dispatcher methods = new Methods();
        this.sendRoute = new RouteBuilder(ioPool, "shop", "Receipts", "send")
                .retry(new RetryOptions()
                        .attempts(10))
                .toDurable(methods, 0, new DurableOptions()
                        .parameter("to", String.class)
                        .parameter("orders", new DurableOptions.TypeToken<List<Long>>() {}.type())
                        .parameter("copies", int.class));
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static ReceiptsAsync create(Receipts target, Bobbin bobbin) {
        return new ReceiptsAsync(target, bobbin.pool("io"));
    }

    /**
     * Stores a call of {@link Receipts#send(String, List, int)}, which then runs at least once.
     */
    public void send(String to, List<Long> orders, int copies) {
        sendRoute.send(new Object[] {to, orders, copies});
    }

    @SuppressWarnings({
            "NullAway",
            "unchecked"
    })
    private final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws
                Throwable {
            return switch (id) {
                case 0 -> callSend(c);
                default -> throw new AssertionError(id);
            };
        }

        private Object callSend(Object c) throws Throwable {
            Object[] rest = (Object[]) c;
            target.send((String) rest[0], (List<Long>) rest[1], (int) rest[2]);
            return null;
        }
    }
}
