package dev.bobbin.console;

import dev.bobbin.durable.DurableCalls;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A real Bobbin with {@link Orders}, and a console on it. */
final class Application implements AutoCloseable {
    static final String TOKEN = "open sesame+&=#1";

    final Orders service = new Orders();
    final Bobbin bobbin;
    final OrdersAsync orders;
    final BobbinConsole console;
    final Client client;

    Application(UnaryOperator<BobbinConsole.Builder> options) {
        this(Bobbin.builder(), options);
    }

    Application(Bobbin.Builder builder, UnaryOperator<BobbinConsole.Builder> options) {
        bobbin = builder.pool(PoolSpec.io("work").maxThreads(2))
                .settings(Map.of("bobbin.pool.work.stall-alarm", "off")) // Or it would depend on a test's speed.
                .failureHandler(failure -> {})
                .build();
        orders = OrdersAsync.create(service, bobbin);
        OrdersSchedule.create(service, bobbin).start();
        console = options.apply(BobbinConsole.builder(bobbin).token(TOKEN)).start();
        client = new Client(console.uri(), TOKEN);
    }

    static Application readOnly() {
        return new Application(console -> console);
    }

    static Application allowingChanges() {
        return new Application(console -> console.allowChanges(true));
    }

    /** Returns a call that has started, and goes on until it is cancelled or the application closes. */
    CompletableFuture<String> stuckCall(String key) throws InterruptedException {
        CompletableFuture<String> call = orders.hold(key);
        service.started.acquire();
        return call;
    }

    @Override
    public void close() {
        service.release.countDown();
        bobbin.close();
        console.close();
    }

    /** An application that has a dead call to each of some addresses. */
    record WithDeadCalls(Application app, DurableCalls durable, Mailer mailer) implements AutoCloseable {
        static WithDeadCalls to(Path folder, String... addresses) throws Exception {
            DurableCalls durable =
                    DurableCalls.embedded(folder.resolve("calls.db")).build();
            Application app = new Application(Bobbin.builder().customize(durable), it -> it.allowChanges(true));
            Mailer mailer = new Mailer();
            MailerAsync facade = MailerAsync.create(mailer, app.bobbin);
            durable.start();
            for (String address : addresses) {
                facade.send(address);
            }
            Await.until("the calls are dead", () -> durable.backlog().dead() == addresses.length);
            return new WithDeadCalls(app, durable, mailer);
        }

        @Override
        public void close() {
            app.close();
        }
    }
}
