package dev.bobbin.scoreboard.resilience;

import dev.bobbin.scoreboard.competitor.Caller;
import dev.bobbin.scoreboard.competitor.Competitor;
import dev.bobbin.scoreboard.harness.Trial;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** A library's ways of running a body under policies, on a pool that it owns. */
interface Library {
    Duration TIMEOUT = Duration.ofSeconds(30);
    Duration LONG_DELAY = Duration.ofSeconds(30);
    int ATTEMPTS = 3;
    int WINDOW = 20;
    int CONCURRENT = 1_000;
    int CONCURRENT_PER_KEY = 3;

    /** The name is Bobbin's, or a library and the competitor that it runs on: {@code failsafe:forkjoin}. */
    static Library start(Trial trial) throws Exception {
        return switch (Competitor.family(trial.competitor)) {
            case "resilience4j" -> new Resilience4jLibrary(poolOf(trial));
            case "failsafe" -> new FailsafeLibrary(poolOf(trial));
            default ->
                new BobbinLibrary(Competitor.start(trial.competitor, trial.threads, Throwable::printStackTrace)
                        .bobbin()
                        .orElseThrow());
        };
    }

    /** Starts the competitor that follows the library in the trial's name. */
    static ExecutorService poolOf(Trial trial) throws Exception {
        String pool = trial.competitor.substring(trial.competitor.indexOf(':') + 1);
        return Competitor.start(pool, trial.threads, Throwable::printStackTrace).service();
    }

    /** From the outside in: a timeout, retry, a circuit breaker and a limit on concurrent calls. */
    Caller guarded(IntUnaryOperator body);

    Caller retriedAtOnce(IntUnaryOperator body);

    /** Retried after {@link #LONG_DELAY}. */
    Caller retriedLater(IntUnaryOperator body);

    /** With a limit on concurrent calls for each key. The result is the key's length. */
    Function<String, CompletableFuture<Integer>> limitedByKey();

    void stop();
}
