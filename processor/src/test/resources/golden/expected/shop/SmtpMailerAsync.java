package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javax.inject.Inject;

/**
 * Calls the asynchronous methods of {@link SmtpMailer} on their pools.
 */
@Generated("shop.SmtpMailer")
public final class SmtpMailerAsync {
    private final SmtpMailer target;

    private final Route sendRoute;

    private final Route verifyRoute;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public SmtpMailerAsync(SmtpMailer target, @PoolName("io") ThreadPool ioPool) {
        this.target = Objects.requireNonNull(target, "target");
        ioPool = RouteBuilder.poolNamed("io", ioPool);
        Dispatcher methods = new Methods();
        this.sendRoute = new RouteBuilder(ioPool, "shop", "SmtpMailer", "send")
                .to(methods, 0);
        this.verifyRoute = new RouteBuilder(ioPool, "shop", "SmtpMailer", "verify")
                .returnsStage()
                .to(methods, 1);
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static SmtpMailerAsync create(SmtpMailer target, Bobbin bobbin) {
        return new SmtpMailerAsync(target, bobbin.pool("io"));
    }

    /**
     * Calls {@link SmtpMailer#send(String, String)} asynchronously.
     */
    public CompletableFuture<Void> send(String address, String text) {
        return sendRoute.submit(0, 0, address, text, null);
    }

    /**
     * For the proxy, which has nowhere to put a future.
     */
    void sendUnawaited(String address, String text) {
        sendRoute.execute(0, 0, address, text, null);
    }

    /**
     * Calls {@link SmtpMailer#verify(String)} asynchronously.
     */
    public CompletableFuture<Boolean> verify(String address) {
        return verifyRoute.submit(0, address);
    }

    @SuppressWarnings("NullAway")
    private final class Methods extends Dispatcher {
        @Override
        protected Object run(int id, long m, long n, Object a, Object b, Object c) throws
                Throwable {
            return switch (id) {
                case 0 -> {
                    target.send((String) a, (String) b);
                    yield null;
                }
                case 1 -> target.verify((String) a);
                default -> throw new AssertionError(id);
            };
        }
    }
}
