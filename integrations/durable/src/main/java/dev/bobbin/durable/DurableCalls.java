package dev.bobbin.durable;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.SchedulerName;
import dev.bobbin.Durable;
import dev.bobbin.pool.NamedThreadFactory;
import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.Bobbin;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps the calls of {@link Durable} methods in PostgreSQL or SQLite, and runs each <b>at least once</b>.
 *
 * <pre>{@code
 * DurableCalls durable = DurableCalls.builder(dataSource).build();
 * Bobbin bobbin = Bobbin.builder().customize(durable).build();
 * MailerAsync mailer = MailerAsync.create(new Mailer(), bobbin);
 * durable.start();
 * }</pre>
 *
 * <p>It serves one Bobbin, and stops when that closes. The methods that reach the database throw {@link
 * DurableCallException} if it fails.
 */
public final class DurableCalls implements Bobbin.Customizer {
    private final Database database;
    private final DatabaseStore store;

    private DurableCalls(Database database, Options options) {
        this.database = database;
        this.store = new DatabaseStore(database, options);
    }

    /**
     * Begins one on PostgreSQL or SQLite. Give it a connection pool with room for four more connections, one of which a
     * started node keeps, and not a proxy that hands out the current transaction's connection: {@link #join} is for that.
     */
    public static Builder builder(DataSource dataSource) {
        return new Builder(requireNonNull(dataSource, "dataSource")::getConnection);
    }

    /** Begins one on a SQLite file, which is made if need be. Processes of one machine may share it. */
    public static Builder embedded(Path file) {
        return new Builder(new EmbeddedFile(requireNonNull(file, "file")));
    }

    @Override
    public void customize(Bobbin.Builder builder) {
        builder.customize(store);
    }

    /**
     * Has this node run stored calls and jobs: those whose facades have been made, or whose schedules started, before or
     * after this. Until then it only stores calls. A started node keeps the JVM up until its Bobbin closes.
     */
    public void start() {
        store.start();
    }

    /**
     * Has this thread's durable calls written through a connection to the same database, until the result is closed. They
     * then commit or roll back with it. Commit before closing, and they start at once; otherwise within a second.
     */
    public Joined join(Connection connection) {
        return store.join(requireNonNull(connection, "connection"));
    }

    /** Counts the calls. That reads the whole table, so do not ask in a tight loop. */
    public Backlog backlog() {
        return database.call(Rows::backlog);
    }

    /** Returns at most so many dead calls, the latest first. */
    public List<DeadCall> dead(int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("limit is " + limit + ". Use zero or more.");
        }
        return database.call(rows -> rows.dead(limit));
    }

    /** Makes a dead call due again, with all its attempts. Returns false if there is no such dead call. */
    public boolean retry(String id) {
        String clean = clean(id);
        boolean found = database.transaction(rows ->
                rows.takeDead(clean).map(call -> rows.insert(List.of(call))).isPresent());
        if (found) {
            store.callsAreDue();
        }
        return found;
    }

    /** Deletes a dead call. Returns false if there is no such dead call. */
    public boolean delete(String id) {
        String clean = clean(id);
        return database.transaction(rows -> rows.takeDead(clean).isPresent());
    }

    /**
     * Deletes the waiting calls of a method that is gone for good, or the row of such a job. Returns how many there were.
     *
     * @param method the name that they were stored under, such as {@code com.acme.Mailer.send}
     */
    public int deleteWaiting(String method) {
        String name = method.strip();
        return database.transaction(rows -> rows.deleteWaiting(name));
    }

    AttemptCounts counts() {
        return store.counts;
    }

    private static String clean(String id) {
        return id.strip().toLowerCase(Locale.ROOT);
    }

    /** The time for which a thread's durable calls go through its own connection. */
    public interface Joined extends AutoCloseable {
        /** Ends it. This neither commits nor closes the connection. */
        @Override
        void close();
    }

    /** Assembles a {@link DurableCalls}. */
    public static final class Builder {
        private static final int MAX_NODE_NAME = 50;
        private static final Duration MAX_FAILOVER = Duration.ofDays(7);

        private final Connections connections;
        private Duration failoverAfter = Duration.ofSeconds(30);
        private Duration unclaimedAlarm = Duration.ofMinutes(15);
        private @Nullable String nodeName;
        private boolean createTables = true;
        private @Nullable JsonMapper mapper;
        private @Nullable ArgumentFormat format;
        private Transactions transactions = afterCommit -> null;
        private int maxArgumentBytes = ArgumentCodec.DEFAULT_MAX_BYTES;

        private Builder(Connections connections) {
            this.connections = connections;
        }

        /**
         * Sets how long a node may be silent before others take over its calls. The default is 30 seconds. Give all nodes
         * the same, well above their longest pause and the difference between their clocks.
         */
        public Builder failoverAfter(Duration silence) {
            if (silence.toSeconds() < 1 || silence.compareTo(MAX_FAILOVER) > 0) {
                throw new IllegalArgumentException("failoverAfter is " + silence + ". Use a second to a week.");
            }
            failoverAfter = silence;
            return this;
        }

        /** Sets how long a call that this node cannot run may be due before an alarm. The default is 15 minutes. */
        public Builder unclaimedAlarm(Duration age) {
            if (age.isNegative()) {
                throw new IllegalArgumentException("unclaimedAlarm is " + age + ". Use zero or more.");
            }
            unclaimedAlarm = age;
            return this;
        }

        /** Sets the name that this node's claims show in the table. It is only for people, and by default the host's. */
        public Builder nodeName(String name) {
            String clean = name.strip();
            if (clean.isEmpty() || clean.chars().anyMatch(Character::isISOControl)) {
                throw new IllegalArgumentException("nodeName is " + Spelling.quote(name) + ". Use a line of text.");
            }
            nodeName = clean.substring(0, Math.min(clean.length(), MAX_NODE_NAME));
            return this;
        }

        /** Sets whether missing tables are created, as they are by default. */
        public Builder createTables(boolean create) {
            createTables = create;
            return this;
        }

        /** Sets the mapper for arguments. A copy is used, with everything turned off that would store a class's name. */
        public Builder mapper(JsonMapper mapper) {
            this.mapper = requireNonNull(mapper, "mapper");
            return this;
        }

        /** Has another JSON library write and read the arguments, in place of any {@link #mapper}. */
        public Builder format(ArgumentFormat format) {
            this.format = requireNonNull(format, "format");
            return this;
        }

        /** Has each call join a framework's transaction on the same database, if its thread is in one. */
        public Builder transactions(Transactions transactions) {
            this.transactions = requireNonNull(transactions, "transactions");
            return this;
        }

        /** Sets the most that one call's arguments may take as JSON. The default is 1 MiB. */
        public Builder maxArgumentBytes(int bytes) {
            if (bytes < 2) {
                throw new IllegalArgumentException("maxArgumentBytes is " + bytes + ". Use 2 or more.");
            }
            maxArgumentBytes = bytes;
            return this;
        }

        /**
         * Builds it, and checks or creates the tables. If the server cannot be reached, that is logged and done later.
         *
         * @throws IllegalArgumentException if the database is neither PostgreSQL nor SQLite
         * @throws IllegalStateException if the tables are missing, and are not to be created
         */
        public DurableCalls build() {
            String name = nodeName != null ? nodeName : new SchedulerName.Hostname().getName();
            Database database = new Database(connections, name, failoverAfter, createTables);
            try {
                database.dialect();
            } catch (DurableCallException e) {
                if (!Database.isDown(e)) {
                    throw e;
                }
                Outage.LOG.log(Level.WARNING, "The database of durable calls is down. They wait until it is up.", e);
            }
            return new DurableCalls(
                    database,
                    new Options(
                            failoverAfter,
                            unclaimedAlarm,
                            mapper == null ? Mappers.standard() : Mappers.withoutClassNames(mapper),
                            format,
                            transactions,
                            maxArgumentBytes,
                            new NamedThreadFactory("bobbin-durable")));
        }
    }
}
