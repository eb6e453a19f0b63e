package dev.bobbin.webhooks;

import dagger.Binds;
import dagger.BindsInstance;
import dagger.Component;
import dagger.Module;
import dev.bobbin.Pool;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.pool.MethodStats;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.webhooks.Receiver.Customer;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.inject.Singleton;

/** Sends events to a healthy, a flaky and a dead customer, and prints what became of them. */
@Pool(name = "db", maxThreads = 1)
public final class Webhooks {
    private static final int EVENTS = 30;

    @Singleton
    @Component(modules = {BobbinModule.class, WebhooksModule.class, OverHttp.class})
    interface App {
        CourierAsync courier();

        DeliveryLog log();

        ShopSchedule shop();

        Bobbin bobbin();

        @Component.Factory
        interface Factory {
            App create(@BindsInstance Map<String, URI> addresses, @BindsInstance Path database);
        }
    }

    @Module
    interface OverHttp {
        @Binds
        Endpoints endpoints(HttpEndpoints http);
    }

    private Webhooks() {}

    /** Takes the file for the delivery log, by default {@code deliveries.db}. */
    public static void main(String[] args) throws InterruptedException {
        Path database = Path.of(args.length > 0 ? args[0] : "deliveries.db");
        try {
            run(database, System.out);
        } catch (IOException | SQLException e) {
            System.err.println("Cannot run with the delivery log " + database + ": " + e);
            System.exit(1);
        }
    }

    static void run(Path database, PrintStream out) throws IOException, SQLException, InterruptedException {
        try (Receiver receiver = new Receiver(List.of())) {
            App app = DaggerWebhooks_App.factory().create(receiver.addresses(), database);
            app.log().createTable();

            CourierAsync courier = app.courier();
            for (long id = 1; id <= EVENTS; id++) {
                for (Customer customer : receiver.customers) {
                    courier.deliver(customer.name, new Event(id, "{\"type\": \"order.paid\"}"));
                }
            }
            out.printf("Accepted %d events for each customer.%n", EVENTS);

            // Stands for the service's working day, in which batches have time to fill.
            app.bobbin().awaitIdle(Duration.ofSeconds(10));
            // This is all of shutdown: it would wait for any retry that is left, and send the last batch at once.
            app.bobbin().close();

            printCustomers(receiver.customers, app.log(), out);
            printMethods(app.bobbin().methodStats(), out);
            out.printf("%nThe delivery log is in %s%n", database);
        }
    }

    private static void printCustomers(List<Customer> customers, DeliveryLog log, PrintStream out) throws SQLException {
        String row = "%-8s  %8s  %9s  %6s  %s%n";
        out.printf("%n" + row, "Customer", "Requests", "Delivered", "Parked", "In order");
        for (Customer customer : customers) {
            List<Delivery> logged = log.of(customer.name);
            long parked = logged.stream().filter(Delivery::isParked).count();
            String inOrder = customer.receivedInOrder() ? "yes" : "no";
            out.printf(row, customer.name, customer.requests(), logged.size() - parked, parked, inOrder);
        }
        out.println();
    }

    private static void printMethods(List<MethodStats> methods, PrintStream out) {
        for (MethodStats stats : methods) {
            if (stats.batches() > 0) {
                out.printf("%s: %d calls in %d batches%n", stats.method(), stats.batchedCalls(), stats.batches());
            } else {
                out.printf(
                        "%s: %d attempts, %d of them retries, %d held back by the rate; %d stopped by an open breaker%n",
                        stats.method(),
                        stats.attempts(),
                        stats.retries(),
                        stats.limitWaits(),
                        stats.breakerRejections());
            }
        }
    }
}
