package dev.bobbin.durable;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;

/** Connections to a SQLite file, set up so that a commit survives a crash or a power cut. */
final class EmbeddedFile implements Connections {
    private static final int BUSY_MILLIS = 30_000;

    private final Path file;
    private final SQLiteDataSource source;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    EmbeddedFile(Path file) {
        this.file = file.toAbsolutePath();
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setGetGeneratedKeys(false);
        source = new SQLiteDataSource(config);
        // As a URI, since the driver would take a "?" in a plain path for the start of its options.
        source.setUrl("jdbc:sqlite:" + this.file.toUri());
    }

    @Override
    public Connection open() throws SQLException {
        Connection connection = idle.poll();
        if (connection != null) {
            return connection;
        }
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
        } catch (IOException e) {
            throw new SQLException("The folder of " + file + " cannot be made: " + e, e);
        }
        connection = source.getConnection();
        try {
            useWriteAheadLog(connection);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    /** SQLite's busy timeout does not cover this change, which processes that find a new file together all attempt. */
    private static void useWriteAheadLog(Connection connection) throws SQLException {
        Instant deadline = Instant.now().plusMillis(BUSY_MILLIS);
        while (true) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("pragma journal_mode = wal");
                return;
            } catch (SQLException e) {
                if (e.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code
                        || Instant.now().isAfter(deadline)) {
                    throw e;
                }
                LockSupport.parkNanos(10_000_000);
            }
        }
    }

    @Override
    public void release(Connection connection, boolean failed) throws SQLException {
        if (failed) {
            connection.close();
            return;
        }
        idle.push(connection);
        if (closed) {
            close();
        }
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            connection.close();
        }
    }
}
