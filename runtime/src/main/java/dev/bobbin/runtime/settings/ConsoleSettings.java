package dev.bobbin.runtime.settings;

import org.jspecify.annotations.Nullable;

/** The {@code bobbin.console} settings, once they name a port. */
public record ConsoleSettings(
        int port, @Nullable String host, @Nullable String token, boolean allowChanges) {}
