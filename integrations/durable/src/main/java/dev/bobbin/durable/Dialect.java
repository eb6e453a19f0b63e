package dev.bobbin.durable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.jdbc.JdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.PostgreSqlJdbcCustomization;
import com.github.kagkarlsson.scheduler.jdbc.SqliteJdbcCustomization;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between the databases. */
enum Dialect {
    POSTGRESQL("postgresql.sql", new PostgreSqlJdbcCustomization(false, false)) {
        /**
         * A frozen node must not keep its row locks past its failover. And the table swings between empty and huge faster
         * than its statistics follow, so a plan that was cached for an empty one must still use the indexes.
         */
        @Override
        String begin(Duration failoverAfter) {
            return "begin isolation level read committed; set local idle_in_transaction_session_timeout = "
                    + Math.max(failoverAfter.toMillis() / 2, 1000)
                    + "; set local enable_seqscan = off; set local enable_bitmapscan = off; set local jit = off";
        }

        @Override
        String isInJsonArray() {
            return "= any(array(select json_array_elements_text(?::json)))";
        }
    },

    SQLITE("sqlite.sql", new EpochMillis()) {
        /** A transaction that read first could not wait for another writer, only fail. */
        @Override
        String begin(Duration failoverAfter) {
            return "begin immediate";
        }

        @Override
        String isInJsonArray() {
            return "in (select value from json_each(?))";
        }
    };

    private final String ddlFile;

    @SuppressWarnings("ImmutableEnumChecker") // Neither has any state.
    final JdbcCustomization customization;

    Dialect(String ddlFile, JdbcCustomization customization) {
        this.ddlFile = ddlFile;
        this.customization = customization;
    }

    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> POSTGRESQL;
            case "SQLite" -> SQLITE;
            default ->
                throw new IllegalArgumentException("Durable calls cannot be kept in " + product
                        + ", on which they have not been tested. Use PostgreSQL, or DurableCalls.embedded for SQLite.");
        };
    }

    /** Returns what begins a transaction that writes. */
    abstract String begin(Duration failoverAfter);

    /** Returns the test of a column against a parameter that is a JSON array of strings. */
    abstract String isInJsonArray();

    String ddlResource() {
        return "dev/bobbin/durable/" + ddlFile;
    }

    List<String> ddl() {
        try (InputStream in = requireNonNull(Dialect.class.getResourceAsStream(ddlFile))) {
            return List.of(new String(in.readAllBytes(), UTF_8).strip().split(";"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** db-scheduler's own way shares one {@code Calendar} between threads, and depends on the driver's date settings. */
    private static final class EpochMillis extends SqliteJdbcCustomization {
        @Override
        public void setInstant(PreparedStatement statement, int index, @Nullable Instant value) throws SQLException {
            statement.setObject(index, value == null ? null : value.toEpochMilli());
        }

        @Override
        public @Nullable Instant getInstant(ResultSet row, String column) throws SQLException {
            long millis = row.getLong(column);
            return row.wasNull() ? null : Instant.ofEpochMilli(millis);
        }
    }
}
