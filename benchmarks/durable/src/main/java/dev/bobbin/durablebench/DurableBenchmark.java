package dev.bobbin.durablebench;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Measures one library, in a schema of its own that is dropped afterwards. The arguments are the JDBC address of a
 * PostgreSQL server, the library's name, the number of rounds and the seconds that each sends for.
 */
public final class DurableBenchmark {
    private static final int START_SAMPLES = 100;
    private static final Duration START_BUDGET = Duration.ofSeconds(5);

    private final Library library;
    private final long sendNanos;

    private DurableBenchmark(Library library, double seconds) {
        this.library = library;
        this.sendNanos = (long) (seconds * 1e9);
    }

    /** Prints the medians of the rounds, after one round of warming up. */
    public static void main(String[] args) throws InterruptedException {
        String schema = "benchmark_" + ProcessHandle.current().pid();
        try (HikariDataSource database = new HikariDataSource()) {
            database.setJdbcUrl(args[0]);
            database.setMaximumPoolSize(2 * Library.THREADS + 4);
            database.addDataSourceProperty("currentSchema", schema);
            execute(database, "create schema " + schema);
            try (Library library = switch (args[1].toLowerCase(Locale.ROOT)) {
                case "bobbin" -> new BobbinLibrary(database);
                case "db-scheduler" -> new DbSchedulerLibrary(database);
                case "jobrunr" -> new JobRunrLibrary(database);
                case "dbos" -> new DbosLibrary(database, schema);
                default ->
                    throw new IllegalArgumentException(
                            "There is no library " + args[1] + ". Use bobbin, db-scheduler, jobrunr or dbos.");
            }) {
                new DurableBenchmark(library, Double.parseDouble(args[3])).run(args[1], Integer.parseInt(args[2]));
            } finally {
                execute(database, "drop schema " + schema + " cascade");
            }
        }
        // Not every library ends its threads.
        System.exit(0);
    }

    private void run(String name, int rounds) throws InterruptedException {
        List<Double> store = new ArrayList<>();
        List<Double> drain = new ArrayList<>();
        List<Double> both = new ArrayList<>();
        List<Double> start = List.of();
        for (int round = 0; round <= rounds; round++) {
            long began = System.nanoTime();
            int backlog = flood();
            store.add(rate(backlog, began));

            Runnable stop = library.startWorker();
            await(1);
            began = System.nanoTime();
            await(backlog - 1);
            drain.add(rate(backlog - 1, began));

            began = System.nanoTime();
            int sent = flood();
            await(sent);
            both.add(rate(sent, began));

            if (round == rounds) {
                start = startMillis();
            }
            stop.run();
            if (Body.RUNS.availablePermits() != 0) {
                throw new AssertionError("Some calls ran twice.");
            }
            System.out.printf(
                    Locale.ROOT,
                    "round %d: %.0f, %.0f, %.0f%n",
                    round,
                    store.get(round),
                    drain.get(round),
                    both.get(round));
        }
        System.out.printf(
                Locale.ROOT,
                "%s: store %,.0f/s, drain %,.0f/s, store and run %,.0f/s, start %.1f ms (%d samples, worst %.1f ms)%n",
                name,
                median(store.subList(1, rounds + 1)),
                median(drain.subList(1, rounds + 1)),
                median(both.subList(1, rounds + 1)),
                median(start),
                start.size(),
                Collections.max(start));
    }

    /** Sends from all threads for a while, and returns how many calls that made. */
    private int flood() {
        long end = System.nanoTime() + sendNanos;
        List<CompletableFuture<Integer>> senders = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> sendUntil(end), task -> new Thread(task).start()))
                .limit(Library.THREADS)
                .toList();
        return senders.stream().mapToInt(CompletableFuture::join).sum();
    }

    private int sendUntil(long end) {
        int sent = 0;
        while (System.nanoTime() - end < 0) {
            library.send("someone@example.com", sent++);
        }
        return sent;
    }

    /** The times from before a lone call is sent until its body runs on the idle worker. */
    private List<Double> startMillis() throws InterruptedException {
        List<Double> samples = new ArrayList<>();
        Instant end = Instant.now().plus(START_BUDGET);
        while (samples.size() < START_SAMPLES && Instant.now().isBefore(end)) {
            Thread.sleep(ThreadLocalRandom.current().nextInt(15, 45));
            long began = System.nanoTime();
            library.send("someone@example.com", 0);
            await(1);
            samples.add((System.nanoTime() - began) / 1e6);
        }
        return samples;
    }

    /** Polls for many runs, since blocking would wake this thread for each of them. */
    private static void await(int runs) throws InterruptedException {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!Body.RUNS.tryAcquire(runs, runs == 1 ? 1 : 0, TimeUnit.SECONDS)) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("Some calls never ran.");
            }
            Thread.sleep(2);
        }
    }

    private static double rate(int calls, long began) {
        return calls * 1e9 / (System.nanoTime() - began);
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    static void execute(DataSource database, String sql) {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
