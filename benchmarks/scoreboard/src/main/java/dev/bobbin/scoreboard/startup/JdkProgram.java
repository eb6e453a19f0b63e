package dev.bobbin.scoreboard.startup;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One call on a bare JDK pool, with no injection and no annotation: the floor. */
public final class JdkProgram {
    private JdkProgram() {}

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.print(CompletableFuture.supplyAsync(() -> 7 * 7, pool).join());
        pool.shutdown();
    }
}
