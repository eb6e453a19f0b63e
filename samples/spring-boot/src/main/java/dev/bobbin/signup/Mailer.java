package dev.bobbin.signup;

import dev.bobbin.Async;
import dev.bobbin.Retry;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Stands for a mail server that greylists: it turns each address away once. */
@Service
class Mailer {
    private static final Logger LOG = LoggerFactory.getLogger(Mailer.class);

    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    @Async(pool = "mail")
    @Retry(attempts = 3)
    public String welcome(String address) throws IOException {
        if (seen.add(address)) {
            LOG.info("The server says to try later.");
            throw new IOException("451 Try again later");
        }
        return "Welcomed " + address;
    }
}
