package dev.bobbin.scoreboard.competitor;

import dev.bobbin.runtime.Bobbin;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/**
 * A running competitor.
 *
 * @param executor takes tasks without a result: the pool itself, or a framework's {@code void} method
 * @param caller takes calls with a result
 * @param owner stops the competitor's threads
 */
public record Competitor(Executor executor, Caller caller, AutoCloseable owner) {
    /** The bound of Bobbin's default queue, and so of the JDK's pools here. */
    public static final int CAPACITY = 10_000;

    /**
     * Starts a competitor.
     *
     * @param name a family, such as {@code jetty}, and for some a variant after a colon: {@code bobbin:timeout}
     * @param onFailure hears of each task without a result that throws
     */
    public static Competitor start(String name, int threads, Consumer<Throwable> onFailure) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> onFailure.accept(failure));
        String variant = name.substring(name.indexOf(':') + 1);
        return switch (family(name)) {
            case "bobbin" -> Bobbins.start(variant, threads, onFailure);
            case "jdk" -> JdkPools.start(variant, threads);
            // The variants are for recursive work, which wants the newest task first.
            case "forkjoin" -> JdkPools.forkJoin(threads, !name.contains(":"));
            case "virtual" -> JdkPools.virtual();
            case "jboss" -> ServerPools.jboss(threads, onFailure);
            case "jetty" -> ServerPools.jetty(threads, onFailure);
            case "spring" ->
                name.contains(":")
                        ? Observers.springWithBoth(threads, onFailure)
                        : SpringService.start(threads, onFailure);
            case "micronaut" -> MicronautService.start(threads);
            default -> throw new IllegalArgumentException("No competitor is called " + name);
        };
    }

    /** A competitor's name without its variant. */
    public static String family(String name) {
        return name.replaceFirst(":.*", "");
    }

    static Competitor of(ExecutorService pool) {
        return of(pool, Caller.on(pool));
    }

    static Competitor of(ExecutorService pool, Caller caller) {
        return new Competitor(pool, caller, pool::shutdownNow);
    }

    Competitor beforeClosing(AutoCloseable step) {
        return new Competitor(executor, caller, () -> {
            try {
                step.close();
            } finally {
                owner.close();
            }
        });
    }

    /** The Bobbin behind this competitor, for a benchmark that has a service of its own; none for a peer. */
    public Optional<Bobbin> bobbin() {
        return owner instanceof Bobbin bobbin ? Optional.of(bobbin) : Optional.empty();
    }

    /** The pool, for the competitors that are one. */
    public ExecutorService service() {
        return (ExecutorService) executor;
    }
}
