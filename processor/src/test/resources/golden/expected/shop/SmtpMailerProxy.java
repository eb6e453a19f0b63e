package shop;

import dev.bobbin.dagger.PoolName;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.dispatch.Generated;
import dev.bobbin.runtime.dispatch.ProxyBase;
import java.io.IOException;
import java.util.concurrent.Future;
import javax.inject.Inject;

/**
 * Stands in for {@link SmtpMailer}, and calls its asynchronous methods on their pools.
 */
@Generated("shop.SmtpMailer")
public final class SmtpMailerProxy extends ProxyBase implements Mailer {
    private final SmtpMailer target;

    private final SmtpMailerAsync facade;

    /**
     * Wraps {@code target}, with the pools that its annotations name.
     */
    @Inject
    public SmtpMailerProxy(SmtpMailer target, @PoolName("io") ThreadPool ioPool) {
        super(target);
        this.target = target;
        this.facade = new SmtpMailerAsync(target, ioPool);
    }

    /**
     * Wraps {@code target}. Throws {@code IllegalArgumentException} if {@code bobbin} lacks a pool.
     */
    public static SmtpMailerProxy create(SmtpMailer target, Bobbin bobbin) {
        return new SmtpMailerProxy(target, bobbin.pool("io"));
    }

    @Override
    public String host() throws IOException {
        return target.host();
    }

    @Override
    public void send(String address, String text) {
        facade.sendUnawaited(address, text);
    }

    @Override
    public Future<Boolean> verify(String address) {
        return facade.verify(address);
    }
}
