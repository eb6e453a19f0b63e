package dev.bobbin.durable;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresProcessTest extends ProcessContract {
    @RegisterExtension
    static final Postgres SERVER = new Postgres();

    @Override
    TestDatabase newDatabase() {
        return SERVER.newDatabase();
    }

    @Test
    void nodesWaitOutACrashOfTheServer() throws IOException {
        Child sender = node(SOON, "flood a");
        Child worker = node(SOON, "start").await("ran", 100);
        SERVER.crash();
        sender.await("threw", 1);
        SERVER.start();
        sender.await("sent", sender.said("sent").size() + 100).close();
        worker.await("ran", 200);
        assertEverySentCallRuns();
    }

    @Test
    void aNodeThatStartsWhileTheServerIsDownRunsCallsOnceItIsUp() throws Exception {
        service.work("early");
        SERVER.crash();
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(database.url);
        DurableCalls late;
        try {
            late = DurableCalls.builder(source).build();
        } finally {
            SERVER.start();
        }
        try (Bobbin node = Bobbin.builder()
                .pool(PoolSpec.single(NodeProgram.WORK))
                .customize(late)
                .build()) {
            NodeProgram_ServiceAsync.create(new NodeProgram.Service(), node);
            late.start();
            Await.until("the call has run", () -> database.count("true") == 0);
        }
    }
}
