package dev.bobbin.webhooks;

import dev.bobbin.console.BobbinConsole;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.webhooks.Receiver.Customer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.IntStream;

/** Runs the service until it is stopped, with steady traffic, a dead customer, and the console to watch it in. */
public final class LiveTraffic implements AutoCloseable {
    final BobbinConsole console;

    private final Receiver receiver;
    private final Bobbin bobbin;

    LiveTraffic(Path database) throws IOException, SQLException {
        receiver = new Receiver(IntStream.rangeClosed(1, 9)
                .mapToObj(n -> new Customer("store-" + n, Duration.ofMillis(23L * n), request -> true))
                .toList());
        Webhooks.App app = DaggerWebhooks_App.factory().create(receiver.addresses(), database);
        app.log().createTable();
        bobbin = app.bobbin();
        console = BobbinConsole.builder(bobbin).allowChanges(true).start();
        app.shop().start();
    }

    /** Takes the file for the delivery log, by default {@code traffic.db}. */
    public static void main(String[] args) {
        Path database = Path.of(args.length > 0 ? args[0] : "traffic.db");
        try {
            // The shop's jobs keep the JVM up, and Bobbin drains its pools on Ctrl-C.
            var unused = new LiveTraffic(database);
            System.out.printf("%nOpen the address above to watch it. Stop it with Ctrl-C.%n%n");
        } catch (IOException | SQLException e) {
            System.err.println("Cannot run with the delivery log " + database + ": " + e);
            System.exit(1);
        }
    }

    /** The console closes with its Bobbin. */
    @Override
    public void close() {
        bobbin.close();
        receiver.close();
    }
}
