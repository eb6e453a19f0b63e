package shop;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import java.util.concurrent.CompletableFuture;

@AsyncProxy
public class SmtpMailer implements Mailer {
    @Async(awaitable = true)
    @Override
    public void send(String address, String text) {}

    @Async
    @Override
    public CompletableFuture<Boolean> verify(String address) {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public String host() {
        return "localhost";
    }
}
