package dev.bobbin.crash;

import dev.bobbin.durable.DurableCalls;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;

/** One process of the shop. All processes share a SQLite file. */
record Shop(Bobbin bobbin, DurableCalls durable, ReceiptsAsync receipts) {
    static Shop open(Path folder) {
        DurableCalls durable = DurableCalls.embedded(folder.resolve("calls.db"))
                .failoverAfter(Duration.ofSeconds(2)) // So that the demo need not wait the usual 30 seconds.
                .build();
        Bobbin bobbin = Bobbin.builder()
                .pool(PoolSpec.fixed("mail", 4))
                .customize(durable)
                .build();
        return new Shop(bobbin, durable, ReceiptsAsync.create(new Receipts(folder.resolve("outbox")), bobbin));
    }

    /** Runs as a worker, until its input ends. */
    public static void main(String[] args) throws IOException {
        Shop shop = open(Path.of(args[0]));
        shop.durable().start();
        System.in.transferTo(OutputStream.nullOutputStream());
        shop.bobbin().close();
    }
}
