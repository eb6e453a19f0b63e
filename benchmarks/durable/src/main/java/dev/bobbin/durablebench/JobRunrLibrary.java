package dev.bobbin.durablebench;

import javax.sql.DataSource;
import org.jobrunr.jobs.lambdas.JobRequest;
import org.jobrunr.jobs.lambdas.JobRequestHandler;
import org.jobrunr.jobs.mappers.JobMapper;
import org.jobrunr.scheduling.JobRequestScheduler;
import org.jobrunr.server.BackgroundJobServer;
import org.jobrunr.server.BackgroundJobServerConfiguration;
import org.jobrunr.storage.StorageProvider;
import org.jobrunr.storage.sql.postgres.PostgresStorageProvider;
import org.jobrunr.utils.mapper.jackson3.Jackson3JsonMapper;

/** JobRunr with the fastest poll that it allows, and no dashboard. */
public final class JobRunrLibrary implements Library {
    private final DataSource database;
    private final StorageProvider storage;
    private final JobRequestScheduler scheduler;

    /** A call. */
    public record Request(String address, long number) implements JobRequest {
        @Override
        public Class<Handler> getJobRequestHandler() {
            return Handler.class;
        }
    }

    /** Runs it. */
    public static final class Handler implements JobRequestHandler<Request> {
        @Override
        public void run(Request request) {
            Body.run(request.address(), request.number());
        }
    }

    JobRunrLibrary(DataSource database) {
        this.database = database;
        storage = storage();
        scheduler = new JobRequestScheduler(storage);
    }

    private StorageProvider storage() {
        StorageProvider provider = new PostgresStorageProvider(database);
        provider.setJobMapper(new JobMapper(new Jackson3JsonMapper()));
        return provider;
    }

    @Override
    public void send(String address, long number) {
        scheduler.enqueue(new Request(address, number));
    }

    @Override
    public Runnable startWorker() {
        BackgroundJobServer server = new BackgroundJobServer(
                storage(),
                new Jackson3JsonMapper(),
                null,
                BackgroundJobServerConfiguration.usingStandardBackgroundJobServerConfiguration()
                        .andWorkerCount(THREADS)
                        .andPollIntervalInSeconds(5));
        server.start();
        return server::stop;
    }

    @Override
    public void close() {
        storage.close();
    }
}
