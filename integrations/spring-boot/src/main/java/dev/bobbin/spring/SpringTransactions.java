package dev.bobbin.spring;

import static org.springframework.transaction.support.TransactionSynchronizationManager.getResource;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isActualTransactionActive;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isCurrentTransactionReadOnly;
import static org.springframework.transaction.support.TransactionSynchronizationManager.isSynchronizationActive;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import dev.bobbin.durable.DurableCalls;
import dev.bobbin.durable.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronization;

/** Finds the connection of the current {@code @Transactional}. JDBC's and JPA's managers both bind it to the data source. */
final class SpringTransactions implements Transactions {
    private final DataSource dataSource;

    private SpringTransactions(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    static DurableCalls.Builder builderOn(DataSource bean) {
        // Transaction managers look behind this proxy too.
        DataSource pool = bean instanceof TransactionAwareDataSourceProxy proxy && proxy.getTargetDataSource() != null
                ? proxy.getTargetDataSource()
                : bean;
        return DurableCalls.builder(pool).transactions(new SpringTransactions(pool));
    }

    /**
     * A read-only transaction could not take the row. One whose synchronization has ended is over, though its connection
     * is still bound while its {@code @TransactionalEventListener}s run.
     */
    @Override
    public @Nullable Connection join(Runnable afterCommit) {
        if (!isActualTransactionActive()
                || !isSynchronizationActive()
                || isCurrentTransactionReadOnly()
                || !(getResource(dataSource) instanceof ConnectionHolder holder)) {
            return null;
        }
        Connection connection = holder.getConnection();
        registerSynchronization(new Outcome(connection, afterCommit));
        return connection;
    }

    private static final class Outcome implements TransactionSynchronization {
        private final Connection connection;
        private final Runnable afterCommit;
        private boolean inTime;

        Outcome(Connection connection, Runnable afterCommit) {
            this.connection = connection;
            this.afterCommit = afterCommit;
        }

        @Override
        public void beforeCompletion() {
            inTime = true;
        }

        @Override
        public void afterCompletion(int status) {
            if (status != STATUS_COMMITTED) {
                return;
            }
            try {
                // A call from an afterCommit callback cannot tell that it is one, and no commit would follow its row.
                if (!inTime && !connection.getAutoCommit()) {
                    connection.commit();
                }
            } catch (SQLException e) {
                throw new UncategorizedSQLException("Storing a durable call made after its transaction", null, e);
            }
            afterCommit.run();
        }
    }
}
