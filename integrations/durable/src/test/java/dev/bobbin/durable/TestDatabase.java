package dev.bobbin.durable;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** An empty database for one test. */
final class TestDatabase implements AutoCloseable {
    private static final String SQLITE = "jdbc:sqlite:";

    final String url;
    private final List<HikariDataSource> pools = new ArrayList<>();

    TestDatabase(String url) {
        this.url = url;
    }

    static TestDatabase sqlite(Path folder) {
        return new TestDatabase(SQLITE + folder.resolve("calls.db"));
    }

    boolean isSqlite() {
        return url.startsWith(SQLITE);
    }

    DurableCalls.Builder builder() {
        return isSqlite()
                ? DurableCalls.embedded(Path.of(url.substring(SQLITE.length())))
                : DurableCalls.builder(pool());
    }

    HikariDataSource pool() {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(6);
        pool.setMinimumIdle(0);
        pool.setInitializationFailTimeout(-1);
        pools.add(pool);
        return pool;
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(isSqlite() ? url + "?busy_timeout=60000" : url);
    }

    void execute(String sql) {
        try (Connection connection = connect()) {
            Database.execute(connection, sql);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    long number(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    long count(String condition) {
        return number("select count(*) from bobbin_calls where " + condition);
    }

    /** The start of 1970, as a value of a column. */
    String longAgo() {
        return isSqlite() ? "0" : "timestamptz 'epoch'";
    }

    String farAhead() {
        return isSqlite() ? "9000000000000" : "timestamptz '2255-01-01'";
    }

    /** An expression of type text, as a value of {@code task_data}. */
    String bytes(String text) {
        return isSqlite() ? "cast(" + text + " as blob)" : "convert_to(" + text + ", 'UTF8')";
    }

    /** Adds a row as the docs describe it, due long ago. */
    void insert(String taskName, String id, String data) {
        execute(
                "insert into bobbin_calls (task_name, task_instance, task_data, execution_time, picked, version) values ('"
                        + taskName + "', '" + id + "', " + bytes("'" + data + "'") + ", " + longAgo() + ", false, 1)");
    }

    @Override
    public void close() {
        pools.forEach(HikariDataSource::close);
    }
}
