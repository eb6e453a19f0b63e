package dev.bobbin.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The keys under {@code bobbin.durable}. What is null keeps the default of {@code DurableCalls.Builder}.
 *
 * @param file a SQLite file to use in place of the application's {@code DataSource}
 * @param run whether this node runs stored calls, or only stores them
 */
@ConfigurationProperties(prefix = "bobbin.durable", ignoreUnknownFields = false)
record DurableProperties(
        @Nullable String file,
        @DefaultValue("true") boolean run,
        @DefaultValue("true") boolean createTables,
        @Nullable Duration failoverAfter,
        @Nullable Duration unclaimedAlarm,
        @Nullable String nodeName,
        @Nullable DataSize maxArgumentBytes) {}
