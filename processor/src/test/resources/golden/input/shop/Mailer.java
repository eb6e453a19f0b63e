package shop;

import java.io.IOException;
import java.util.concurrent.Future;

public interface Mailer {
    void send(String address, String text) throws IOException;

    Future<Boolean> verify(String address);

    String host() throws IOException;
}
