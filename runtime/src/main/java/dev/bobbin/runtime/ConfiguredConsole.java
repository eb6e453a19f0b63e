package dev.bobbin.runtime;

import dev.bobbin.runtime.failure.Log;
import dev.bobbin.runtime.settings.ConsoleSettings;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The console that {@code bobbin.console.port} asks for. */
final class ConfiguredConsole {
    private final Log log;
    private final AtomicReference<@Nullable AutoCloseable> running = new AtomicReference<>();

    /** Starts it, or says that its jar is missing. */
    ConfiguredConsole(Bobbin bobbin, ConsoleSettings wanted, Log log) {
        this.log = log;
        Optional<ConsoleProvider> provider =
                ServiceLoader.load(ConsoleProvider.class).findFirst();
        if (provider.isPresent()) {
            running.set(
                    provider.get().start(bobbin, wanted.port(), wanted.host(), wanted.token(), wanted.allowChanges()));
        } else {
            log.accept("bobbin.console.port is set, but there is no console to start. Add dev.bobbin:bobbin-console.");
        }
    }

    void close() {
        AutoCloseable console = running.getAndSet(null);
        try {
            if (console != null) {
                console.close();
            }
        } catch (Exception e) {
            log.write(Level.WARNING, "The console did not close.", e);
        }
    }
}
