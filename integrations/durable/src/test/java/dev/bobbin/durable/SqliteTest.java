package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

class SqliteTest extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.sqlite(folder);
    }

    @Test
    void aDatabaseOfFormat1StillOpens() throws Exception {
        try (InputStream fixture = getClass().getResourceAsStream("format-1.db")) {
            Files.copy(fixture, folder.resolve("calls.db"));
        }
        TestNode node = node().start();
        startRareJob(node);
        DeadCall dead = node.durable().dead(10).get(0);
        assertThat(dead.attempts()).isEqualTo(3);
        node.durable().retry(dead.id());
        awaitSeen(4);
        assertThat(shop.seen)
                .containsExactly(
                        List.of("ada", RECEIPT, Map.of("old", List.of(RECEIPT)), 2, "[0.5]"),
                        "failed once",
                        "dead",
                        "sweep");
    }

    @Test
    void aReadOnlyFileThrowsToTheSender() {
        node().bobbin().close();
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl(database.url);
        source.setReadOnly(true);
        ShopAsync facade = node(DurableCalls.builder(source), builder -> {}).shop();
        assertThat(assertThrows(DurableCallException.class, () -> facade.plain("a")))
                .hasMessageThat()
                .contains("readonly");
    }

    @Test
    void aFullDatabaseThrowsToTheSenderAndKeepsWhatItHad() {
        SQLiteConfig config = new SQLiteConfig();
        config.setMaxPageCount(20);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl(database.url);
        ShopAsync facade = node(DurableCalls.builder(source), builder -> {}).shop();
        facade.plain("small");
        assertThat(assertThrows(DurableCallException.class, () -> facade.plain("x".repeat(200_000))))
                .hasMessageThat()
                .contains("full");
        node().start();
        awaitEmpty();
        assertThat(shop.seen).containsExactly("small");
    }

    @Test
    void theFileMayHaveAnyNameInAFolderThatIsYetToBeMade() {
        Path file = folder.resolve("new folder/what?now#50%.db");
        node(DurableCalls.embedded(file), builder -> {}).shop().plain("a");
        assertThat(Files.exists(file)).isTrue();
    }

    @Test
    void aFileThatIsNoDatabaseIsLeftAsItWas() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "Some notes. ".repeat(100));
        assertThrows(
                DurableCallException.class, () -> DurableCalls.embedded(file).build());
        assertThat(Files.readString(file)).isEqualTo("Some notes. ".repeat(100));
    }

    @Test
    void anotherDatabaseIsRejectedByName() {
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:mem:");
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> DurableCalls.builder(h2).build()))
                .hasMessageThat()
                .contains("kept in H2");
    }

    @Test
    void withoutDurableCallsAFacadeCannotBeMade() {
        try (Bobbin bobbin = Bobbin.builder().pool(PoolSpec.single(Shop.POOL)).build()) {
            assertThat(assertThrows(IllegalStateException.class, () -> ShopAsync.create(shop, bobbin)))
                    .hasMessageThat()
                    .contains("give the Bobbin's builder a DurableCalls");
        }
    }

    @Test
    void closingLeavesNoThread() {
        TestNode node = node().start();
        node.shop().plain("a");
        awaitEmpty();
        node.bobbin().close();
        Await.until(
                "the threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("bobbin-durable")));
        assertThrows(IllegalStateException.class, node::start);
    }

    @Test
    void metersShowTheBacklogItsAgeAttemptsAndDeadCalls() throws InterruptedException {
        TestNode node = node().start();
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        new DurableMetrics(node.durable()).bindTo(registry);
        node.shop().plain("a");
        awaitEmpty();
        failWith(new IOException());
        node.shop().retried("b");
        failures.take();
        database.insert("v1/call/other", "other", "{}");

        assertThat(registry.get("bobbin.durable.backlog").gauge().value()).isEqualTo(1);
        assertThat(registry.get("bobbin.durable.dead").gauge().value()).isEqualTo(1);
        assertThat(registry.get("bobbin.durable.age").gauge().value()).isGreaterThan(1e9);
        assertThat(registry.get("bobbin.durable.attempts")
                        .tag("outcome", "failed")
                        .functionCounter()
                        .count())
                .isEqualTo(3);
        assertThat(registry.get("bobbin.durable.attempts")
                        .tag("outcome", "succeeded")
                        .functionCounter()
                        .count())
                .isEqualTo(1);
    }
}
