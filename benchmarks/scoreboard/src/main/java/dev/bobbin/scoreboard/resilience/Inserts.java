package dev.bobbin.scoreboard.resilience;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * 64 threads that each insert a row into a SQLite file, wait until it is committed, and go on to the next. SQLite has
 * one writer, so both sides have one connection and one worker.
 */
@State(Scope.Benchmark)
public class Inserts {
    private static final int CALLERS = 64;
    private static final long TURN_NANOS = 100_000_000;

    private final AtomicInteger sent = new AtomicInteger();
    private final ExecutorService callerThreads = Executors.newFixedThreadPool(CALLERS);
    private Path file;
    private Connection connection;
    private Competitor competitor;
    private Caller insert;

    @Setup
    public void start(Trial trial) throws Exception {
        // Not in the temporary folder, which may be in memory, where a commit would cost nothing.
        file = Files.createTempFile(Path.of(System.getProperty("scoreboard.module"), "target"), "inserts", ".db");
        connection = connect();
        try (Statement statement = connection.createStatement()) {
            // The log takes one sync a commit and the default journal more, so this is the unbatched method's best.
            statement.execute("PRAGMA journal_mode=WAL");
            statement.execute("PRAGMA synchronous=FULL");
            statement.execute("CREATE TABLE events (id INTEGER PRIMARY KEY, text TEXT NOT NULL)");
        }
        connection.setAutoCommit(false);
        competitor = Competitor.start("bobbin", 1, Throwable::printStackTrace);
        Inserts_EventsAsync events = Inserts_EventsAsync.create(
                new Events(connection), competitor.bobbin().orElseThrow());
        insert = trial.competitor.equals("bobbin:batched") ? events::insert : events::insertAlone;
    }

    /** Counts on a new connection, which sees only what was committed. */
    @TearDown
    public void stop() throws Exception {
        callerThreads.shutdown();
        competitor.owner().close();
        connection.close();
        try (Connection reader = connect();
                Statement statement = reader.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM events")) {
            Check.equal(sent.get(), count.next() ? count.getLong(1) : 0, "Rows committed");
        }
        Files.delete(file);
    }

    @Benchmark
    public void run(Tasks done) throws ExecutionException, InterruptedException {
        long deadline = System.nanoTime() + TURN_NANOS;
        Callable<Integer> caller = () -> insertUntil(deadline);
        for (Future<Integer> rows : callerThreads.invokeAll(Collections.nCopies(CALLERS, caller))) {
            done.tasks += rows.get();
        }
    }

    private int insertUntil(long deadline) {
        int rows = 0;
        do {
            int id = sent.incrementAndGet();
            Check.equal(id, insert.call(id).join(), "Id");
            rows++;
        } while (System.nanoTime() - deadline < 0);
        return rows;
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file);
    }

    static class Events {
        private final Connection connection;
        private final PreparedStatement statement;

        Events(Connection connection) throws SQLException {
            this.connection = connection;
            this.statement = connection.prepareStatement("INSERT INTO events VALUES (?, ?)");
        }

        @Async
        @Batched
        List<Integer> insert(List<Integer> ids) throws SQLException {
            for (int id : ids) {
                statement.setInt(1, id);
                statement.setString(2, Work.word(id));
                statement.addBatch();
            }
            statement.executeBatch();
            connection.commit();
            return List.copyOf(ids);
        }

        @Async
        int insertAlone(int id) throws SQLException {
            return insert(List.of(id)).get(0);
        }
    }
}
