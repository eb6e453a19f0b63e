package dev.bobbin.compilecost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times a fresh javac process on 100 and on 1,000 services, with each contender's processors, and prints a table. The
 * time includes compiling whatever the processors generate.
 */
public final class CompileCost {
    private static final List<Integer> SIZES = List.of(100, 1_000);
    private static final int CLASSES_PER_PACKAGE = 50;
    private static final String SERVICE = """
            package %1$s;

            import %3$s;
            import jakarta.inject.Inject;
            import jakarta.inject.Singleton;
            import java.util.List;
            import java.util.concurrent.CompletableFuture;

            @Singleton
            public class Service%2$d {
                private long total;

                @Inject
                public Service%2$d() {}

                @Async
                public void record(String account, long cents) {
                    total += cents + account.length();
                }

                @Async
                public CompletableFuture<List<String>> find(String text, int limit) {
                    return CompletableFuture.completedFuture(List.of(text.repeat(limit)));
                }

                @Async
                public CompletableFuture<Long> total() {
                    return CompletableFuture.completedFuture(total);
                }

                public boolean isEmpty() {
                    return total == 0;
                }
            }
            """;

    private CompileCost() {}

    /** Takes a folder to work in, and the number of runs of which the median is reported. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path work = Files.createDirectories(Path.of(args[0]));
        int runs = Integer.parseInt(args[1]);
        System.out.printf(
                "Java %s, %d processors, median of %d%n%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), runs);
        System.out.println("| Classes | Processors | javac, ms | Added per class, ms |\n|---:|---|---:|---:|");
        for (int size : SIZES) {
            long[][] millis = new long[Contender.values().length][runs];
            // The contenders take turns, so that a slow spell of the machine falls on all of them.
            for (int run = 0; run < runs; run++) {
                int column = 0;
                for (Contender contender : Contender.values()) {
                    millis[column++][run] = compile(contender, size, Files.createTempDirectory(work, "run"));
                }
            }
            int column = 0;
            for (Contender contender : Contender.values()) {
                long time = median(millis[column++]);
                System.out.printf(
                        Locale.ROOT,
                        "| %,d | %s | %,d | %.1f |%n",
                        size,
                        contender.label,
                        time,
                        (time - median(millis[0])) / (double) size);
            }
        }
    }

    private static long compile(Contender contender, int size, Path folder) throws IOException, InterruptedException {
        List<String> files = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            String file = packageOf(i) + "/Service" + i + ".java";
            Files.createDirectories(folder.resolve(packageOf(i)));
            Files.writeString(folder.resolve(file), SERVICE.formatted(packageOf(i), i, contender.annotation));
            files.add(file);
        }
        Files.write(folder.resolve("files"), files);
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "javac").toString()));
        command.addAll(contender.options());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", "classes", "@files"));
        Path log = folder.resolve("log");
        ProcessBuilder javac = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());

        long start = System.nanoTime();
        int status = javac.start().waitFor();
        long millis = (System.nanoTime() - start) / 1_000_000;

        for (int i = 0; i < size; i++) {
            Path proof = folder.resolve("classes").resolve(packageOf(i)).resolve(contender.proof.formatted(i));
            if (status != 0 || !Files.exists(proof)) {
                throw new IllegalStateException(contender.label + " did not produce " + proof + ". See " + log + ".");
            }
        }
        return millis;
    }

    private static String packageOf(int service) {
        return "services" + service / CLASSES_PER_PACKAGE;
    }

    private static long median(long[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
