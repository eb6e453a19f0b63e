package dev.bobbin.durable.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.durable.DurableCalls;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of the manual's page. */
class MailerTest {
    @Test
    @SuppressWarnings("try") // The joining is only there to be closed.
    void aReceiptGoesWithItsOrder(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("calls.db");
        Mailer service = new Mailer();

        DurableCalls durable = DurableCalls.embedded(file).build(); // Or DurableCalls.builder(dataSource).
        Bobbin bobbin =
                Bobbin.builder().pool(PoolSpec.io("mail")).customize(durable).build();
        MailerAsync mailer = MailerAsync.create(service, bobbin);
        MailerSchedule.create(service, bobbin).start();
        durable.start(); // Without this, the node only stores calls.

        try (bobbin;
                Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file + "?busy_timeout=60000")) {
            Mailer.Receipt receipt = new Mailer.Receipt(1);
            connection.setAutoCommit(false);
            try (var joined = durable.join(connection)) {
                insertOrder(connection);
                mailer.send("ada", receipt); // Commits or rolls back with the order.
                connection.commit();
            }
            assertThat(service.sent.take()).isEqualTo("ada");
        }
    }

    private static void insertOrder(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // Takes the write lock first, since SQLite cannot wait for it in a transaction that has read.
            statement.execute("delete from bobbin_calls where 1 = 0");
            statement.execute("create table orders as select 1 as id");
        }
    }
}
