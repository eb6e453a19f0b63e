package proxies;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;

/** The proxy leaves the sealed interface out, but not the one that it extends. */
@AsyncProxy
public final class PartlySealed implements Kind {
    @Override
    public String label() {
        return "";
    }

    @Async
    @Override
    public void run() {}

    static Runnable standIn(PartlySealedProxy proxy) {
        return proxy;
    }
}
