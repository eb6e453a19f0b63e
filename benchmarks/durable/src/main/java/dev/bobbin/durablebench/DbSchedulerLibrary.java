package dev.bobbin.durablebench;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerClient;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import tools.jackson.databind.json.JsonMapper;

/** db-scheduler with lock-and-fetch, a poll every 100 ms, JSON, and only the indexes that it needs. */
final class DbSchedulerLibrary implements Library {
    private final DataSource database;
    private final SchedulerClient client;
    private final OneTimeTask<Arguments> task = Tasks.oneTime("run", Arguments.class)
            .execute((call, context) ->
                    Body.run(call.getData().address(), call.getData().number()));

    record Arguments(String address, long number) {}

    DbSchedulerLibrary(DataSource database) {
        this.database = database;
        DurableBenchmark.execute(database, """
                create table scheduled_tasks (
                  task_name text not null, task_instance text not null, task_data bytea,
                  execution_time timestamptz not null, picked boolean not null, picked_by text,
                  last_success timestamptz, last_failure timestamptz, consecutive_failures int,
                  last_heartbeat timestamptz, version bigint not null, primary key (task_name, task_instance));
                create index on scheduled_tasks (execution_time)""");
        client = SchedulerClient.Builder.create(database, task)
                .serializer(new Json())
                .build();
    }

    @Override
    public void send(String address, long number) {
        // A batch of one, which unlike scheduleIfNotExists does not read before it inserts.
        client.scheduleBatch(
                List.of(task.instance(UUID.randomUUID().toString(), new Arguments(address, number))), Instant.now());
    }

    @Override
    public Runnable startWorker() {
        Scheduler scheduler = Scheduler.create(database, task)
                .serializer(new Json())
                .threads(THREADS)
                .pollingInterval(Duration.ofMillis(100))
                // Any more would be fetched without heartbeats, and could run twice.
                .pollUsingLockAndFetch(0.5, 1.0)
                .build();
        scheduler.start();
        return scheduler::stop;
    }

    private static final class Json implements Serializer {
        @Override
        public byte[] serialize(Object data) {
            return JsonMapper.shared().writeValueAsBytes(data);
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] data) {
            return JsonMapper.shared().readValue(data, type);
        }
    }
}
