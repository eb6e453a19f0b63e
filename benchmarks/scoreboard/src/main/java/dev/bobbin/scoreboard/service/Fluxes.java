package dev.bobbin.scoreboard.service;

import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.competitor.Work;
import dev.bobbin.scoreboard.harness.Check;
import dev.bobbin.scoreboard.harness.Tasks;
import dev.bobbin.scoreboard.harness.Trial;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Reactor with a pool as its scheduler: 256 elements are each fetched on it, 32 at a time, and then summed on it. */
@State(Scope.Benchmark)
public class Fluxes {
    private static final int ELEMENTS = 256;

    private final int expected = IntStream.range(0, ELEMENTS).map(Work::answer).sum();
    private Scheduler scheduler;
    private AutoCloseable owner;

    @Setup
    public void start(Trial trial) throws Exception {
        if (Competitor.family(trial.competitor).equals("reactor")) {
            scheduler = trial.competitor.equals("reactor:parallel")
                    ? Schedulers.newParallel("parallel", trial.threads)
                    : Schedulers.newBoundedElastic(trial.threads, Competitor.CAPACITY, "elastic");
            owner = scheduler::dispose;
        } else {
            Competitor competitor = Competitor.start(trial.competitor, trial.threads, Throwable::printStackTrace);
            scheduler = Schedulers.fromExecutorService(competitor.service());
            owner = competitor.owner();
        }
    }

    @TearDown
    public void stop() throws Exception {
        owner.close();
    }

    @Benchmark
    public void run(Tasks done) {
        int sum = Flux.range(0, ELEMENTS)
                .flatMap(n -> Mono.fromCallable(() -> Work.answer(n)).subscribeOn(scheduler), 32)
                .publishOn(scheduler)
                .reduce(0, Integer::sum)
                .blockOptional()
                .orElseThrow();
        Check.equal(expected, sum, "Sum of results");
        done.tasks += ELEMENTS;
    }
}
