package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.PGConnection;

@Tag("slow")
class PostgresTest extends DatabaseContract {
    @RegisterExtension
    static final Postgres SERVER = new Postgres();

    @Override
    TestDatabase newDatabase() {
        return SERVER.newDatabase();
    }

    @Test
    void aCommitIsAnnouncedToOtherNodes() throws SQLException {
        try (Connection listener = database.connect()) {
            Database.execute(listener, "listen bobbin_calls");
            node().shop().plain("a");
            assertThat(listener.unwrap(PGConnection.class).getNotifications(90_000))
                    .isNotEmpty();
        }
    }

    @Test
    void aPoolWhoseConnectionsDoNotCommitByThemselvesLosesNothing() {
        HikariDataSource pool = database.pool();
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        TestNode node = node(DurableCalls.builder(pool), builder -> {});
        node.shop().plain("a");
        assertThat(database.count("true")).isEqualTo(1);
        node.start();
        awaitEmpty();
    }

    @Test
    void nodesThatStartTogetherAllFindTheirTables() {
        List<DurableCalls.Builder> builders =
                Stream.generate(database::builder).limit(4).toList();
        List<CompletableFuture<DurableCalls>> nodes = builders.stream()
                .map(builder -> CompletableFuture.supplyAsync(builder::build, task -> new Thread(task).start()))
                .toList();
        nodes.forEach(node -> assertThat(node.join().backlog().size()).isEqualTo(0));
    }
}
