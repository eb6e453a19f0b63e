package dev.bobbin.runtime;

import org.jspecify.annotations.Nullable;

/**
 * How {@code bobbin-console} is found when the setting {@code bobbin.console.port} is given. Applications start the
 * console through its own builder instead.
 */
public interface ConsoleProvider {
    /** Starts a console, which is closed once the Bobbin has drained. A null host or token is left to the console. */
    AutoCloseable start(Bobbin bobbin, int port, @Nullable String host, @Nullable String token, boolean allowChanges);
}
