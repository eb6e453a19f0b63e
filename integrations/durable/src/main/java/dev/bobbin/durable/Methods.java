package dev.bobbin.durable;

import dev.bobbin.rules.Spelling;
import dev.bobbin.runtime.durable.DurableMethod;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The codecs of one Bobbin's durable methods, by stored name. Facades come and go, but a method has one codec. */
final class Methods {
    private final JsonMapper mapper;
    private final @Nullable ArgumentFormat format;
    private final int maxArgumentBytes;
    private final Map<String, Known> known = new ConcurrentHashMap<>();

    private record Known(String signature, ArgumentCodec codec) {}

    Methods(JsonMapper mapper, @Nullable ArgumentFormat format, int maxArgumentBytes) {
        this.format = format;
        this.mapper = mapper;
        this.maxArgumentBytes = maxArgumentBytes;
    }

    /** @throws IllegalArgumentException if another method has the name */
    ArgumentCodec codec(String taskName, DurableMethod method) {
        Known first = known.computeIfAbsent(
                taskName,
                name -> new Known(method.signature(), new ArgumentCodec(method, mapper, format, maxArgumentBytes)));
        if (!first.signature().equals(method.signature())) {
            throw new IllegalArgumentException(
                    method.signature() + " and " + first.signature() + " would both be stored as "
                            + Spelling.quote(method.storedName()) + ". Give each its own @Durable(name = ...).");
        }
        return first.codec();
    }
}
