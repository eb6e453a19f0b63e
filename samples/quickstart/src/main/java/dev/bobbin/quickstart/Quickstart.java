package dev.bobbin.quickstart;

import dagger.Component;
import dev.bobbin.Pool;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.quickstart.Packer.Packed;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.inject.Singleton;

/** Packs every file of a folder, and prints what that took. */
// A few readers, who wait when the packers fall behind, so that a large folder is never all in memory.
@Pool(name = "io", maxThreads = 6)
@Pool(name = "cpu", queueCapacity = 16)
public final class Quickstart {
    @Singleton
    @Component(modules = {BobbinModule.class, QuickstartModule.class})
    interface App {
        DiskAsync disk();

        PackerAsync packer();

        Bobbin bobbin();
    }

    private Quickstart() {}

    /** Takes the folder, by default the current one. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args.length > 0 ? args[0] : ".");
        if (!Files.isDirectory(folder)) {
            System.err.println(folder + " is not a folder.");
            System.exit(2);
        }
        run(folder, System.out);
    }

    static void run(Path folder, PrintStream out) throws IOException {
        App app = DaggerQuickstart_App.create();
        DiskAsync disk = app.disk();
        PackerAsync packer = app.packer();
        try (Bobbin bobbin = app.bobbin()) {
            Map<Path, CompletableFuture<Packed>> calls = new TreeMap<>();
            for (Path file : Folder.files(folder)) {
                calls.put(file, disk.read(file).thenCompose(packer::pack));
            }

            List<Packed> done = new ArrayList<>();
            calls.forEach((file, call) -> {
                try {
                    done.add(call.join());
                } catch (CompletionException e) {
                    out.println("Skipped " + file + ": " + e.getCause());
                }
            });

            out.printf(
                    "%,d files (%,d distinct): %,d bytes, %,d compressed%n",
                    done.size(),
                    done.stream().map(Packed::sha256).distinct().count(),
                    done.stream().mapToLong(Packed::size).sum(),
                    done.stream().mapToLong(Packed::packedSize).sum());
            out.println("Threads: "
                    + done.stream()
                            .flatMap(file -> file.threads().stream())
                            .distinct()
                            .sorted()
                            .toList());
            bobbin.pools().forEach(pool -> out.println(pool.name() + ": " + pool.stats()));
        }
    }
}
