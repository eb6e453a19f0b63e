package dev.bobbin.spring;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.durable.DurableCalls;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Durable calls on the application's data source, under JDBC's transaction manager. */
class DurableTest extends Applications {
    @TempDir
    Path folder;

    record Receipt(String orderId, BigDecimal total) {}

    record Attachment(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) Number size) {}

    static class Mailer {
        final BlockingQueue<Receipt> sent = new LinkedBlockingQueue<>();

        @Async
        @Durable
        void send(Receipt receipt, double weight) {
            sent.add(receipt);
        }

        @Async
        @Durable
        void attach(Attachment attachment) {}
    }

    record Placed(Receipt receipt) {}

    record Listener(DurableTest_MailerAsync mailer) {
        @TransactionalEventListener
        void on(Placed placed) {
            mailer.send(placed.receipt(), 1);
        }
    }

    @EnableTransactionManagement
    static class Database {
        /** Without auto-commit, a row that misses its transaction is lost when the connection is returned. */
        @Bean
        HikariDataSource dataSource(@Value("${file}") String file) {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl("jdbc:sqlite:" + file + "?journal_mode=WAL&busy_timeout=60000");
            pool.setAutoCommit(false);
            return pool;
        }

        @Bean
        DataSourceTransactionManager transactionManager(DataSource dataSource) {
            return new DataSourceTransactionManager(dataSource);
        }
    }

    private static final Receipt RECEIPT = new Receipt("\u00e9\"1", new BigDecimal("0.100000000000000000010"));

    private void startOnDatabase(Object... parts) {
        start(Stream.concat(
                        Stream.of(Database.class, Mailer.class, "file=" + folder.resolve("shop.db")), Stream.of(parts))
                .toArray());
    }

    private void send() {
        bean(DurableTest_MailerAsync.class).send(RECEIPT, 1.5);
    }

    private TransactionTemplate transaction() {
        return new TransactionTemplate(bean(PlatformTransactionManager.class));
    }

    private long stored() {
        return bean(DurableCalls.class).backlog().size();
    }

    @Test
    void aCallCommitsOrRollsBackWithTheTransaction() {
        startOnDatabase("bobbin.durable.run=false");

        transaction().executeWithoutResult(status -> {
            send();
            status.setRollbackOnly();
        });
        assertThat(stored()).isEqualTo(0);

        transaction().executeWithoutResult(status -> {
            send();
            assertThat(stored()).isEqualTo(0);
        });
        assertThat(stored()).isEqualTo(1);

        send();
        assertThat(stored()).isEqualTo(2);
    }

    @Test
    void aCallMadeAfterTheCommitIsNotLost() {
        startOnDatabase(Listener.class, "bobbin.durable.run=false");

        transaction().executeWithoutResult(status -> context.publishEvent(new Placed(RECEIPT)));
        assertThat(stored()).isEqualTo(1);

        transaction()
                .executeWithoutResult(status ->
                        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                            @Override
                            public void afterCommit() {
                                send();
                            }
                        }));
        assertThat(stored()).isEqualTo(2);
    }

    static class Jackson2 {
        @Bean
        @Primary
        ObjectMapper mapper() {
            return new ObjectMapper()
                    .setPropertyNamingStrategy(com.fasterxml.jackson.databind.PropertyNamingStrategies.SNAKE_CASE);
        }
    }

    static class Jackson3 {
        @Bean
        JsonMapper mapper() {
            return JsonMapper.builder()
                    .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
                    .build();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Jackson2.class, Jackson3.class})
    void argumentsAreStoredByTheApplicationsMapperAndRunOnALazyNodeLater(Class<?> mapper) throws Exception {
        startOnDatabase(mapper, "bobbin.durable.run=false");
        send();
        assertThat(new JdbcTemplate(bean(DataSource.class))
                        .queryForObject("select task_data from bobbin_calls", String.class))
                .contains("\"order_id\"");
        assertThrows(
                IllegalArgumentException.class,
                () -> bean(DurableTest_MailerAsync.class).attach(new Attachment(BigDecimal.ONE)));
        context.close();

        startOnDatabase(mapper, "spring.main.lazy-initialization=true");

        assertThat(next(bean(Mailer.class).sent)).isEqualTo(RECEIPT);
    }

    @Test
    void aFileServesWithoutADataSource() throws Exception {
        start(Mailer.class, "bobbin.durable.file=" + folder.resolve("calls.db"));

        send();

        assertThat(next(bean(Mailer.class).sent)).isEqualTo(RECEIPT);
    }

    @Test
    void aDurableMethodWithoutADatabaseStopsTheStart() {
        assertThat(failureToStart(Mailer.class)).contains("bobbin.durable.file");
    }

    static class SecondMailer {
        @Bean
        Mailer second() {
            return new Mailer();
        }
    }

    @Test
    void twoBeansOfOneDurableTypeStopTheStart() {
        assertThat(failureToStart(Mailer.class, SecondMailer.class)).contains("could run on any of them");
    }
}
