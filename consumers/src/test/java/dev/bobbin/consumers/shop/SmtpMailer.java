package dev.bobbin.consumers.shop;

import dev.bobbin.Async;
import dev.bobbin.AsyncProxy;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.inject.Inject;
import javax.inject.Singleton;

@Singleton
@AsyncProxy
class SmtpMailer implements Mailer {
    final BlockingQueue<String> sent = new LinkedBlockingQueue<>();

    @Inject
    SmtpMailer() {}

    @Async
    @Override
    public void send(String address, String text) {
        sent.add(address + ": " + text + " from " + Thread.currentThread().getName());
    }
}
