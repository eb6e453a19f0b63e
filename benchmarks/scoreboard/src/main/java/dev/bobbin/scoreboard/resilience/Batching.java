package dev.bobbin.scoreboard.resilience;

import static java.util.concurrent.CompletableFuture.supplyAsync;

import dev.bobbin.Async;
import dev.bobbin.Batched;
import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import dev.bobbin.scoreboard.harness.Wave;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.dataloader.BatchLoader;
import org.dataloader.DataLoader;
import org.dataloader.DataLoaderFactory;
import org.dataloader.DataLoaderOptions;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** 1,000 single loads at a time, served in batches of at most 100 on the pool. */
@State(Scope.Benchmark)
public class Batching {
    private static final int MAX_SIZE = 100;

    private final Wave wave = new Wave(1_000, Work::answer);
    private Caller load;
    private Runnable dispatch;
    private AutoCloseable owner;

    @SuppressWarnings("FutureReturnValueIgnored") // Each load has a future of its own, and those are read.
    @Setup
    public void start(Trial trial) throws Exception {
        Catalogue catalogue = new Catalogue();
        if (Competitor.family(trial.competitor).equals("dataloader")) {
            ExecutorService pool = Library.poolOf(trial);
            BatchLoader<Integer, Integer> batches = ids -> supplyAsync(() -> catalogue.load(ids), pool);
            // Its cache would answer all but the first loads without a batch.
            DataLoaderOptions options = DataLoaderOptions.newOptions()
                    .setCachingEnabled(false)
                    .setMaxBatchSize(MAX_SIZE)
                    .build();
            DataLoader<Integer, Integer> loader = DataLoaderFactory.newDataLoader(batches, options);
            load = loader::load;
            dispatch = loader::dispatch;
            owner = pool::shutdownNow;
        } else {
            Competitor competitor = Competitor.start(trial.competitor, trial.threads, Throwable::printStackTrace);
            load = Batching_CatalogueAsync.create(catalogue, competitor.bobbin().orElseThrow())::load;
            dispatch = () -> {};
            owner = competitor.owner();
        }
    }

    @TearDown
    public void stop() throws Exception {
        owner.close();
    }

    @Benchmark
    public void run(Tasks done) {
        CompletableFuture<?>[] loads = wave.start(load);
        dispatch.run();
        wave.check(loads, done);
    }

    static class Catalogue {
        @Async
        @Batched(maxSize = MAX_SIZE)
        List<Integer> load(List<Integer> ids) {
            List<Integer> found = new ArrayList<>(ids.size());
            for (int id : ids) {
                found.add(Work.answer(id));
            }
            return found;
        }
    }
}
