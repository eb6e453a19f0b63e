package dev.bobbin.scoreboard.competitor;

import java.util.concurrent.CompletableFuture;

/** The calls of {@link BobbinService} as Spring and Micronaut want them: the method itself returns a future. */
public interface FrameworkService {
    CompletableFuture<Integer> square(int n);

    CompletableFuture<Integer> blend(int a, int b);

    CompletableFuture<Integer> length(String text);

    void run(Runnable task);

    /** The competitor that calls a framework's proxy of the service. */
    static Competitor competitor(FrameworkService proxy, AutoCloseable container) {
        Caller caller = n -> switch (n & 3) {
            case 0 -> proxy.blend(n, n + 1);
            case 1 -> proxy.length(Work.word(n));
            default -> proxy.square(n);
        };
        return new Competitor(proxy::run, caller, container);
    }
}
