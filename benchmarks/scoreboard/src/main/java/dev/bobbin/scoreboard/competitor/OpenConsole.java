package dev.bobbin.scoreboard.competitor;

import dev.bobbin.console.BobbinConsole;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.concurrent.locks.LockSupport;

/** A console, and a client that asks it for the snapshot once a second, as the page does. */
final class OpenConsole {
    private static final String TOKEN = "the-scoreboards-own-token";
    private static final long POLL_NANOS = 1_000_000_000;

    /** A console that has been open for a while has its classes loaded and linked. */
    private static final int WARM_UP_REQUESTS = 50;

    private OpenConsole() {}

    /** The console stops with the Bobbin. If a request fails before that, so does the benchmark. */
    static Bobbin on(Bobbin bobbin) {
        URI snapshot =
                BobbinConsole.builder(bobbin).port(0).token(TOKEN).start().uri().resolve("/api/snapshot");
        for (int i = 0; i < WARM_UP_REQUESTS; i++) {
            fetch(snapshot, bobbin);
        }
        Thread page = new Thread(
                () -> {
                    while (!bobbin.isClosing()) {
                        fetch(snapshot, bobbin);
                        LockSupport.parkNanos(POLL_NANOS);
                    }
                },
                "console-page");
        page.setDaemon(true);
        page.start();
        return bobbin;
    }

    private static void fetch(URI address, Bobbin bobbin) {
        try {
            URLConnection request = address.toURL().openConnection();
            request.setRequestProperty("Authorization", "Bearer " + TOKEN);
            try (InputStream body = request.getInputStream()) {
                body.transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException e) {
            if (!bobbin.isClosing()) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
