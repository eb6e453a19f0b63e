package dev.bobbin.durablebench;

import dev.dbos.transact.DBOS;
import dev.dbos.transact.DBOSClient;
import dev.dbos.transact.config.DBOSConfig;
import dev.dbos.transact.workflow.Queue;
import dev.dbos.transact.workflow.Workflow;
import java.time.Duration;
import javax.sql.DataSource;

/** DBOS with a poll every millisecond, and neither its admin server nor its Conductor. */
public final class DbosLibrary implements Library {
    private static final String QUEUE = "calls";

    private final DataSource database;
    private final String schema;
    private final DBOSClient client;

    /** What DBOS makes its proxy of. */
    public interface Service {
        /** A workflow without steps. */
        void run(String address, long number);
    }

    /** Runs the calls. */
    public static final class Workflows implements Service {
        @Override
        @Workflow
        public void run(String address, long number) {
            Body.run(address, number);
        }
    }

    DbosLibrary(DataSource database, String schema) {
        this.database = database;
        this.schema = schema;
        // This makes the tables.
        startWorker().run();
        client = new DBOSClient(database, schema);
    }

    @Override
    public void send(String address, long number) {
        client.enqueueWorkflow(
                new DBOSClient.EnqueueOptions("run", Workflows.class.getName(), QUEUE), new Object[] {address, number});
    }

    @Override
    @SuppressWarnings("removal") // The admin server is to be off, whatever its default.
    public Runnable startWorker() {
        DBOS dbos = new DBOS(DBOSConfig.defaults("benchmark")
                .withDataSource(database)
                .withDatabaseSchema(schema)
                .withAdminServer(false));
        dbos.registerProxy(Service.class, new Workflows());
        dbos.registerQueue(new Queue(QUEUE).withWorkerConcurrency(THREADS).withPollingInterval(Duration.ofMillis(1)));
        dbos.launch();
        return dbos::shutdown;
    }
}
