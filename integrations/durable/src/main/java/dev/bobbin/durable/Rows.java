package dev.bobbin.durable;

import com.github.kagkarlsson.scheduler.Resolvable;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.SystemClock;
import com.github.kagkarlsson.scheduler.TaskResolver;
import com.github.kagkarlsson.scheduler.event.SchedulerListeners;
import com.github.kagkarlsson.scheduler.exceptions.ExecutionException;
import com.github.kagkarlsson.scheduler.jdbc.JdbcTaskRepository;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.RescheduleUpdate;
import com.github.kagkarlsson.scheduler.task.ScheduledTaskInstance;
import com.github.kagkarlsson.scheduler.task.Task;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.github.kagkarlsson.shaded.jdbc.ExternallyManagedConnection;
import com.github.kagkarlsson.shaded.jdbc.JdbcRunner;
import com.github.kagkarlsson.shaded.jdbc.PreparedStatementSetter;
import com.github.kagkarlsson.shaded.jdbc.ResultSetMapper;
import com.github.kagkarlsson.shaded.jdbc.RowMapper;
import com.github.kagkarlsson.shaded.jdbc.ThreadLocalTransactionContextProvider;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The tables, through one connection. db-scheduler's repository inserts, claims, beats and reschedules. The SQL here does
 * what that has no method for: deleting many rows at once, figures, and the dead calls.
 */
final class Rows {
    static final String CALLS = "bobbin_calls";
    static final String DEAD_CALLS = "bobbin_dead_calls";

    private static final String BY_CLAIM = " where task_name = ? and task_instance = ? and version = ?";
    private static final String IS_CALL = "task_name like '" + Format.CALL + "%'";

    /** Steps from name to name along the index, so that it costs the same however long the backlog is. */
    private static final String EARLIEST = """
            with recursive names(name) as (
              select (select task_name from bobbin_calls where picked = false order by task_name limit 1)
              union all
              select (select task_name from bobbin_calls where picked = false and task_name > name
                      order by task_name limit 1)
              from names where name is not null)
            select name, (select execution_time from bobbin_calls where picked = false and task_name = name
                          order by execution_time limit 1) as due
            from names where name is not null""";

    private static final Task<byte[]> ANY_TASK =
            Tasks.oneTime("any", byte[].class).execute((call, context) -> {});

    private final Dialect dialect;
    private final String nodeName;
    private final Runner jdbc;
    private final Repository repository;

    /** While a claim is being made, the name whose rows it is for. */
    private @Nullable String claiming;

    Rows(Connection connection, Dialect dialect, String nodeName) {
        this.dialect = dialect;
        this.nodeName = nodeName;
        this.jdbc = new Runner(connection);
        this.repository = new Repository(this);
    }

    static ScheduledTaskInstance row(String taskName, String id, Envelope data, Instant due) {
        return new ScheduledTaskInstance(new TaskInstance<>(taskName, id, data.toBytes()), due);
    }

    static byte[] dataOf(Execution row) {
        byte[] data = (byte[]) row.taskInstance.getData();
        return data == null ? new byte[0] : data;
    }

    /** Returns the time as both databases can hold it. */
    static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    int insert(List<ScheduledTaskInstance> rows) {
        repository.createBatch(rows);
        return rows.size();
    }

    boolean insertIfAbsent(ScheduledTaskInstance row) {
        return repository.createIfNotExists(row);
    }

    Optional<Execution> find(String taskName, String id) {
        return repository.getExecution(taskName, id);
    }

    /** Returns, for each task name, when its first unclaimed row is due. */
    Map<String, Instant> earliest() {
        Map<String, Instant> due = new HashMap<>();
        each(EARLIEST, row -> due.put(row.getString("name"), dialect.customization.getInstant(row, "due")));
        return due;
    }

    /** Claims due rows of one name, oldest first. */
    List<Execution> claim(String taskName, int most) {
        claiming = taskName;
        try {
            Instant now = now();
            if (dialect == Dialect.POSTGRESQL) {
                return repository.lockAndGetDue(now, most);
            }
            return repository.getDue(now, most).stream()
                    .flatMap(row -> repository.pick(row, now).stream())
                    .toList();
        } finally {
            claiming = null;
        }
    }

    /** Returns the claimed rows that have had no heartbeat since then. */
    List<Execution> silentSince(Instant time) {
        return repository.getDeadExecutions(time);
    }

    // Each of these returns false, and changes nothing, if the row has changed since it was read.

    boolean heartbeat(Execution row) {
        return repository.updateHeartbeat(row, now());
    }

    /** Ends any claim, and makes the row due at a time. */
    boolean reschedule(Execution row, Instant due, int failures, byte[] data) {
        try {
            return repository.reschedule(
                    row,
                    RescheduleUpdate.toExecutionTime(due.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS))
                            .consecutiveFailures(failures)
                            .data(data)
                            .build());
        } catch (ExecutionException changed) {
            return false;
        }
    }

    /** Changes the data, and keeps the claim. */
    boolean rewrite(Execution row, byte[] data) {
        return update(
                        "update " + CALLS + " set task_data = ?" + BY_CLAIM,
                        data,
                        row.getTaskName(),
                        row.getId(),
                        row.version)
                == 1;
    }

    boolean moveToDead(Execution row, int attempts, String failure) {
        if (update("delete from " + CALLS + BY_CLAIM, row.getTaskName(), row.getId(), row.version) == 0) {
            return false;
        }
        update(
                "insert into " + DEAD_CALLS + " (task_name, task_instance, task_data, attempts, failure, died_at)"
                        + " values (?, ?, ?, ?, ?, ?)",
                row.getTaskName(),
                row.getId(),
                dataOf(row),
                attempts,
                failure,
                now());
        return true;
    }

    /** Deletes calls that have succeeded, even if another node has taken them over meanwhile. */
    void deleteSucceeded(List<String> ids) {
        update(
                "delete from " + CALLS + " where task_instance " + dialect.isInJsonArray(),
                JsonMapper.shared().writeValueAsString(ids));
    }

    int deleteWaiting(String storedName) {
        return update(
                "delete from " + CALLS + " where picked = false and task_name in (?, ?)",
                Format.CALL + storedName,
                Format.JOB + storedName);
    }

    Backlog backlog() {
        Instant now = now();
        Instant oldest = earliest().entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(Format.CALL))
                .map(Map.Entry::getValue)
                .filter(due -> due.isBefore(now))
                .min(Comparator.naturalOrder())
                .orElse(now);
        return new Backlog(count(CALLS), Duration.between(oldest, now), count(DEAD_CALLS));
    }

    private long count(String table) {
        return each("select count(*) from " + table + " where " + IS_CALL, row -> row.getLong(1))
                .get(0);
    }

    List<DeadCall> dead(int limit) {
        return each(
                "select task_name, task_instance, attempts, failure, died_at from " + DEAD_CALLS + " where " + IS_CALL
                        + " order by died_at desc limit ?",
                row -> new DeadCall(
                        row.getString("task_instance"),
                        row.getString("task_name").substring(Format.CALL.length()),
                        row.getInt("attempts"),
                        row.getString("failure"),
                        dialect.customization.getInstant(row, "died_at")),
                limit);
    }

    /** Removes a dead call, and returns it as a call that is due now. */
    Optional<ScheduledTaskInstance> takeDead(String id) {
        return each(
                        "delete from " + DEAD_CALLS + " where task_instance = ? and " + IS_CALL
                                + " returning task_name, task_data",
                        row -> new ScheduledTaskInstance(
                                new TaskInstance<>(
                                        row.getString(1), id, Envelope.withCrashes(row.getBytes(2), crashes -> 0)),
                                now()),
                        id)
                .stream()
                .findAny();
    }

    boolean notifyListeners(String channel) {
        update("notify " + channel);
        return true;
    }

    private int update(String sql, Object... values) {
        return jdbc.execute(sql, bind(values));
    }

    private <T> List<T> each(String sql, RowMapper<T> mapper, Object... values) {
        return jdbc.query(sql, bind(values), mapper);
    }

    private PreparedStatementSetter bind(Object... values) {
        return statement -> {
            for (int i = 0; i < values.length; i++) {
                if (values[i] instanceof Instant time) {
                    dialect.customization.setInstant(statement, i + 1, time);
                } else {
                    statement.setObject(i + 1, values[i]);
                }
            }
        };
    }

    private static final class Repository extends JdbcTaskRepository {
        Repository(Rows rows) {
            super(
                    rows.dialect.customization,
                    CALLS,
                    rows.new Resolver(),
                    new SchedulerName.Fixed(rows.nodeName),
                    new Bytes(),
                    rows.jdbc,
                    false,
                    new SystemClock());
        }
    }

    /**
     * db-scheduler can narrow a claim only by leaving out the names that its resolver lists. So the resolver lists the one
     * name that is wanted, and this turns the condition round.
     */
    private final class Runner extends JdbcRunner {
        private static final String ALL_BUT_ONE = "task_name not in (?)";

        Runner(Connection connection) {
            super(new ExternallyManagedConnection(connection), new ThreadLocalTransactionContextProvider());
        }

        @Override
        public <T> T query(String sql, PreparedStatementSetter parameters, ResultSetMapper<T> mapper) {
            boolean narrows = sql.contains(ALL_BUT_ONE);
            if (claiming != null && !narrows && sql.contains("execution_time <=")) {
                throw new IllegalStateException("This version of db-scheduler claims rows in a way that bobbin-durable"
                        + " does not know. Use the version that bobbin-durable depends on.");
            }
            return super.query(narrows ? sql.replace(ALL_BUT_ONE, "task_name = ?") : sql, parameters, mapper);
        }
    }

    /** Knows every name, since db-scheduler hides, and in the end deletes, the rows of one that it cannot resolve. */
    private final class Resolver extends TaskResolver {
        Resolver() {
            super(SchedulerListeners.NOOP, new SystemClock(), List.of());
        }

        @Override
        @SuppressWarnings("rawtypes") // As declared.
        public Optional<Task> resolve(Resolvable row, boolean remember) {
            return Optional.of(ANY_TASK);
        }

        @Override
        public List<UnresolvedTask> getUnresolved() {
            return claiming == null ? List.of() : List.of(new UnresolvedTask(claiming, Instant.EPOCH));
        }
    }

    /** In place of the default, which is Java serialization. */
    private static final class Bytes implements Serializer {
        @Override
        public byte[] serialize(Object data) {
            return (byte[]) data;
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] data) {
            return type.cast(data);
        }
    }
}
