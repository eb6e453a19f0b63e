package dev.bobbin.console.settings;

import dev.bobbin.console.BobbinConsole;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.ConsoleProvider;
import org.jspecify.annotations.Nullable;

/** The service through which the runtime, which does not depend on this module, starts a console. */
public final class ConsoleStarter implements ConsoleProvider {
    @Override
    public AutoCloseable start(
            Bobbin bobbin, int port, @Nullable String host, @Nullable String token, boolean allowChanges) {
        BobbinConsole.Builder builder = BobbinConsole.builder(bobbin).port(port).allowChanges(allowChanges);
        if (host != null) {
            builder.host(host);
        }
        if (token != null) {
            builder.token(token);
        }
        return builder.start();
    }
}
