package dev.bobbin.crash;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The demo. */
public final class Crash {
    static final int ORDERS = 200;

    private Crash() {}

    /** Takes the folder to work under. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (run(Files.createTempDirectory(Path.of(args[0]), "crash")) != ORDERS) {
            System.exit(1);
        }
    }

    /** Returns how many receipts arrived. */
    static long run(Path folder) throws IOException, InterruptedException {
        Path outbox = Files.createDirectories(folder.resolve("outbox"));
        Shop shop = Shop.open(folder);
        for (int order = 1; order <= ORDERS; order++) {
            shop.receipts().deliver(new Receipts.Receipt(order, "customer " + order));
        }
        System.out.println("Sent " + ORDERS + " calls. Starting a worker.");

        Process first = startWorker(folder);
        while (first.isAlive() && count(outbox) < ORDERS / 3) {
            Thread.sleep(10);
        }
        first.destroyForcibly().waitFor();
        System.out.println("Killed it after " + count(outbox) + " receipts. Starting another.");

        Process second = startWorker(folder);
        while (second.isAlive() && shop.durable().backlog().size() > 0) {
            Thread.sleep(50);
        }
        second.getOutputStream().close();
        second.waitFor();
        shop.bobbin().close();
        System.out.println(count(outbox) + " of " + ORDERS + " receipts arrived.");
        return count(outbox);
    }

    private static Process startWorker(Path folder) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED", // For SQLite's driver,
                        "-Djava.io.tmpdir=" + folder, // whose library a killed JVM leaves behind.
                        "-cp",
                        System.getProperty("java.class.path"),
                        Shop.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static long count(Path outbox) throws IOException {
        try (Stream<Path> files = Files.list(outbox)) {
            return files.count();
        }
    }
}
