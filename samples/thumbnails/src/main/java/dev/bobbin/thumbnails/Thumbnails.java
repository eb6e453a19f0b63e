package dev.bobbin.thumbnails;

import com.sun.net.httpserver.HttpServer;
import dagger.BindsInstance;
import dagger.Component;
import dev.bobbin.Pool;
import dev.bobbin.dagger.BobbinModule;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.inject.Singleton;
import org.slf4j.LoggerFactory;

/** Starts the service on the loopback interface. */
// A waiting upload holds megabytes and a waiting thumbnail kilobytes. The queues are sized to match.
@Pool(name = "cpu", queueCapacity = 16, slowTaskAlarm = "5s")
@Pool(name = "io", maxThreads = 8, queueCapacity = 1_000, queueAlarm = 500)
@Pool(name = "http", maxThreads = 32)
public final class Thumbnails {
    @Singleton
    @Component(modules = {BobbinModule.class, ThumbnailsModule.class, Telemetry.class})
    interface App {
        Bobbin bobbin();

        Api api();

        CleanerSchedule cleaner();

        @Component.Factory
        interface Factory {
            App create(@BindsInstance Path folder);
        }
    }

    private Thumbnails() {}

    /** Takes the port, or 0 for any that is free, and the folder for the thumbnails. */
    public static void main(String[] args) {
        if (args.length != 2 || !args[0].strip().matches("\\d{1,5}")) {
            System.err.println("Usage: Thumbnails PORT FOLDER");
            System.exit(2);
        }
        try {
            App app = DaggerThumbnails_App.factory().create(Files.createDirectories(Path.of(args[1])));
            serve(app, Integer.parseInt(args[0].strip()));
        } catch (IOException | IllegalArgumentException e) {
            System.err.println("Cannot serve " + args[1] + " on port " + args[0] + ": " + e);
            System.exit(1);
        }
    }

    static void serve(App app, int port) throws IOException {
        System.setProperty("java.awt.headless", "true");
        // A client that stops sending gives its thread back, and one that sends too much still gets to read the answer.
        System.setProperty("sun.net.httpserver.maxReqTime", "30");
        System.setProperty("sun.net.httpserver.drainAmount", Integer.toString(4 * Api.MOST_BYTES));

        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 128);
        server.setExecutor(app.bobbin().pool("http"));
        server.createContext("/", app.api());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.stop(1);
            app.bobbin().close();
        }));
        app.cleaner().start();
        server.start();
        LoggerFactory.getLogger(Thumbnails.class)
                .info("Listening on http://localhost:{}", server.getAddress().getPort());
    }
}
