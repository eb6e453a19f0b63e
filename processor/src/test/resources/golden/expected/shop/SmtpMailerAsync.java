package shop;

import dev.bobbin.Policy;
import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.StageCall;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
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
        this.sendRoute = Route.of(ioPool, "SmtpMailer.send", Policy.POOL_DEFAULT);
        this.verifyRoute = Route.of(ioPool, "SmtpMailer.verify", Policy.POOL_DEFAULT);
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
        return sendRoute.submit(new SendCall(target, address, text));
    }

    /**
     * For the proxy, which has nowhere to put a future.
     */
    void sendUnawaited(String address, String text) {
        sendRoute.execute(new SendCall(target, address, text));
    }

    /**
     * Calls {@link SmtpMailer#verify(String)} asynchronously.
     */
    public CompletableFuture<Boolean> verify(String address) {
        return verifyRoute.submit(new VerifyCall(target, address));
    }

    @SuppressWarnings("NullAway")
    private static final class SendCall extends Call<Void> {
        private SmtpMailer target;

        private String address;

        private String text;

        SendCall(SmtpMailer target, String address, String text) {
            this.target = target;
            this.address = address;
            this.text = text;
        }

        @Override
        protected Void invoke() throws Throwable {
            target.send(address, text);
            return null;
        }

        @Override
        protected void forget() {
            target = null;
            address = null;
            text = null;
        }
    }

    @SuppressWarnings("NullAway")
    private static final class VerifyCall extends StageCall<Boolean> {
        private SmtpMailer target;

        private String address;

        VerifyCall(SmtpMailer target, String address) {
            this.target = target;
            this.address = address;
        }

        @Override
        protected CompletionStage<? extends Boolean> start() throws Throwable {
            return target.verify(address);
        }

        @Override
        protected void forget() {
            target = null;
            address = null;
        }
    }
}
