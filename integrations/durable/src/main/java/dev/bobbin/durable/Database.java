package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.task.ScheduledTaskInstance;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs work on the tables, and turns whatever goes wrong into a {@link DurableCallException}. */
final class Database {
    /** Any number, by which nodes that start together take turns to create the tables. */
    private static final long DDL_LOCK = 0x626f6262696eL;

    private final Connections connections;
    private final String nodeName;
    private final Duration failoverAfter;
    private final boolean createTables;

    /** SQLite has one writer at a time, and lets the others sleep and try again. Within a process they queue here. */
    private final Lock sqliteWriter = new ReentrantLock(true);

    /** Null until the database has been reached, and its tables are there. */
    private volatile @Nullable Dialect dialect;

    private interface Work<T> {
        T on(Connection connection, Dialect dialect) throws SQLException;
    }

    Database(Connections connections, String nodeName, Duration failoverAfter, boolean createTables) {
        this.connections = connections;
        this.nodeName = nodeName;
        this.failoverAfter = failoverAfter;
        this.createTables = createTables;
    }

    /** Reaches the database if this is the first time, and says what kind it is. */
    Dialect dialect() {
        Dialect known = dialect;
        return known != null ? known : withConnection((connection, found) -> found);
    }

    Connections connections() {
        return connections;
    }

    /** Runs work whose statements commit one by one. */
    <T> T call(Function<Rows, T> work) {
        return withConnection((connection, kind) -> work.apply(new Rows(connection, kind, nodeName)));
    }

    <T> T transaction(Function<Rows, T> work) {
        return withConnection((connection, kind) ->
                inTransaction(connection, kind, (same, unused) -> work.apply(new Rows(same, kind, nodeName))));
    }

    /** Commits new rows. PostgreSQL's driver sends a batch as one transaction by itself, in one round trip. */
    void insert(List<ScheduledTaskInstance> calls) {
        Function<Rows, Integer> work = rows -> rows.insert(calls);
        if (dialect() == Dialect.POSTGRESQL) {
            call(work);
        } else {
            transaction(work);
        }
    }

    /** Adds a row to the user's transaction. */
    void insert(ScheduledTaskInstance call, Connection joined) {
        Dialect kind = dialect();
        try {
            new Rows(joined, kind, nodeName).insert(List.of(call));
        } catch (RuntimeException e) {
            throw translate(e);
        }
    }

    private <T> T inTransaction(Connection connection, Dialect kind, Work<T> work) throws SQLException {
        if (kind == Dialect.SQLITE) {
            sqliteWriter.lock();
        }
        try {
            execute(connection, kind.begin(failoverAfter));
            T result = work.on(connection, kind);
            execute(connection, "commit");
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                execute(connection, "rollback");
            } catch (SQLException alreadyOver) {
                e.addSuppressed(alreadyOver);
            }
            throw e;
        } finally {
            if (kind == Dialect.SQLITE) {
                sqliteWriter.unlock();
            }
        }
    }

    private <T> T withConnection(Work<T> work) {
        // A pool would turn away an interrupted thread, which may be committing the calls of others too.
        boolean interrupted = Thread.interrupted();
        try {
            Connection connection = connections.open();
            boolean failed = true;
            try {
                boolean autoCommit = connection.getAutoCommit();
                connection.setAutoCommit(true);
                Dialect known = dialect;
                T result = work.on(connection, known != null ? known : prepare(connection));
                connection.setAutoCommit(autoCommit);
                failed = false;
                return result;
            } finally {
                connections.release(connection, failed);
            }
        } catch (SQLException | RuntimeException e) {
            throw translate(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Dialect prepare(Connection connection) throws SQLException {
        Dialect found = Dialect.of(connection);
        try {
            // Asked first, since even "create index if not exists" waits for every open transaction on its table.
            execute(connection, "select 1 from " + Rows.CALLS + ", " + Rows.DEAD_CALLS + " where 1 = 0");
        } catch (SQLException missing) {
            if (!"42P01".equals(missing.getSQLState())
                    && !String.valueOf(missing.getMessage()).contains("no such table")) {
                throw missing;
            }
            if (!createTables) {
                throw new IllegalStateException(
                        "The tables of durable calls do not exist, and createTables is off. Run " + found.ddlResource()
                                + ", which is in bobbin-durable's jar.");
            }
            inTransaction(connection, found, Database::createTables);
        }
        dialect = found;
        return found;
    }

    private static Dialect createTables(Connection connection, Dialect kind) throws SQLException {
        if (kind == Dialect.POSTGRESQL) {
            execute(connection, "select pg_advisory_xact_lock(" + DDL_LOCK + ")");
        }
        for (String statement : kind.ddl()) {
            execute(connection, statement);
        }
        return kind;
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Leaves out the wrappers of the driver's exception: that of a batch quotes the statement, arguments and all. */
    private static RuntimeException translate(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && !(sql instanceof BatchUpdateException)) {
                return new DurableCallException("The database of durable calls failed: " + sql.getMessage(), sql);
            }
        }
        return (RuntimeException) failure;
    }

    /** Returns whether the server could not be reached, as opposed to having said no. */
    static boolean isDown(DurableCallException failure) {
        if (!(failure.getCause() instanceof SQLException sql)) {
            return false;
        }
        String state = sql.getSQLState();
        return state == null
                ? sql instanceof SQLTransientConnectionException
                : state.startsWith("08") || state.startsWith("57P");
    }

    void close() {
        try {
            connections.close();
        } catch (SQLException e) {
            throw translate(e);
        }
    }
}
