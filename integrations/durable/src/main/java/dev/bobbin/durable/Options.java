package dev.bobbin.durable;

import dev.bobbin.pool.NamedThreadFactory;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What a {@link DurableCalls.Builder} was told. */
record Options(
        Duration failoverAfter,
        Duration unclaimedAlarm,
        JsonMapper mapper,
        @Nullable ArgumentFormat format,
        Transactions transactions,
        int maxArgumentBytes,
        NamedThreadFactory threads) {}
