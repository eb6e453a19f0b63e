package dev.bobbin.runtime.inspect;

import java.util.HexFormat;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Gives calls and jobs their ids as snapshots meet them, so that they need no field for one. Keeps none of them alive. */
final class Ids {
    /** Tasks and jobs are equal to themselves alone. */
    private final Map<Object, String> byObject = new WeakHashMap<>();

    /** So that an id from before a restart, or from another Bobbin, is unlikely to name some other call. */
    private final String prefix =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), 4) + "-";

    private long issued;

    synchronized String of(Object named) {
        return byObject.computeIfAbsent(named, key -> fresh());
    }

    /** Returns an id that names nothing. */
    synchronized String fresh() {
        return prefix + ++issued;
    }

    synchronized @Nullable Object find(String typed) {
        String id = typed.strip();
        for (Map.Entry<Object, String> entry : byObject.entrySet()) {
            if (entry.getValue().equalsIgnoreCase(id)) {
                return entry.getKey();
            }
        }
        return null;
    }
}
