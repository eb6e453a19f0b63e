package dev.bobbin.webhooks;

import static dev.bobbin.Policy.BLOCK;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.Retry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;

/** Keeps the latest outcome of each event in SQLite. */
class DeliveryLog {
    private final String url;

    @Inject
    DeliveryLog(Path database) {
        this.url = "jdbc:sqlite:" + database;
    }

    void createTable() throws SQLException {
        try (Connection db = DriverManager.getConnection(url);
                Statement create = db.createStatement()) {
            create.execute("""
                    CREATE TABLE IF NOT EXISTS deliveries (
                        customer TEXT, event INTEGER, json TEXT, failure TEXT, PRIMARY KEY (customer, event))""");
        }
    }

    /** Callers add one delivery at a time. They arrive here in batches, so that many share the cost of one commit. */
    @Async(pool = "db", policy = BLOCK)
    @Batched(maxSize = 500, maxDelay = "100ms")
    @Retry(on = SQLException.class)
    void add(List<Delivery> deliveries) throws SQLException {
        try (Connection db = DriverManager.getConnection(url);
                PreparedStatement insert = db.prepareStatement("REPLACE INTO deliveries VALUES (?, ?, ?, ?)")) {
            db.setAutoCommit(false);
            for (Delivery delivery : deliveries) {
                insert.setString(1, delivery.customer());
                insert.setLong(2, delivery.event().id());
                insert.setString(3, delivery.event().json());
                insert.setString(4, delivery.failure());
                insert.executeUpdate();
            }
            db.commit();
        }
    }

    void keepLatest(int rows) throws SQLException {
        try (Connection db = DriverManager.getConnection(url);
                PreparedStatement delete = db.prepareStatement(
                        "DELETE FROM deliveries WHERE rowid <= (SELECT max(rowid) FROM deliveries) - ?")) {
            delete.setInt(1, rows);
            delete.executeUpdate();
        }
    }

    List<Delivery> of(String customer) throws SQLException {
        try (Connection db = DriverManager.getConnection(url);
                PreparedStatement select =
                        db.prepareStatement("SELECT * FROM deliveries WHERE customer = ? ORDER BY event")) {
            select.setString(1, customer);
            ResultSet rows = select.executeQuery();
            List<Delivery> deliveries = new ArrayList<>();
            while (rows.next()) {
                Event event = new Event(rows.getLong("event"), rows.getString("json"));
                deliveries.add(new Delivery(customer, event, rows.getString("failure")));
            }
            return deliveries;
        }
    }
}
