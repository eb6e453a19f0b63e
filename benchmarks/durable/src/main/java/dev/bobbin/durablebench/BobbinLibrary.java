package dev.bobbin.durablebench;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.durable.DurableCalls;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import javax.sql.DataSource;

/** Bobbin with its defaults. */
final class BobbinLibrary implements Library {
    private final DataSource database;
    private final Bobbin sender;
    private final BobbinLibrary_ServiceAsync facade;

    static class Service {
        @Async(pool = "calls")
        @Durable
        void run(String address, long number) {
            Body.run(address, number);
        }
    }

    BobbinLibrary(DataSource database) {
        this.database = database;
        sender = bobbin(DurableCalls.builder(database).build());
        facade = BobbinLibrary_ServiceAsync.create(new Service(), sender);
    }

    private static Bobbin bobbin(DurableCalls durable) {
        return Bobbin.builder()
                .pool(PoolSpec.fixed("calls", THREADS))
                .customize(durable)
                .build();
    }

    @Override
    public void send(String address, long number) {
        facade.run(address, number);
    }

    @Override
    public Runnable startWorker() {
        DurableCalls durable = DurableCalls.builder(database).build();
        Bobbin worker = bobbin(durable);
        BobbinLibrary_ServiceAsync.create(new Service(), worker);
        durable.start();
        return worker::close;
    }

    @Override
    public void close() {
        sender.close();
    }
}
