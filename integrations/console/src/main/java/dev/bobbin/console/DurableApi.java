package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import dev.bobbin.durable.Backlog;
import dev.bobbin.durable.DeadCall;
import dev.bobbin.durable.DurableCallException;
import dev.bobbin.durable.DurableCalls;
import dev.bobbin.runtime.Bobbin;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The backlog and the dead calls. This is the only class that needs {@code bobbin-durable}, and is not loaded without it. */
final class DurableApi {
    private static final int MAX_DEAD_CALLS = 100;

    private final DurableCalls calls;

    private DurableApi(DurableCalls calls) {
        this.calls = calls;
    }

    static @Nullable DurableApi of(Bobbin bobbin) {
        return bobbin.customizer(DurableCalls.class).map(DurableApi::new).orElse(null);
    }

    Map<String, Object> state() {
        Backlog backlog = ask(calls::backlog);
        List<DeadCall> dead = ask(() -> calls.dead(MAX_DEAD_CALLS));
        return Map.of(
                "backlog",
                Map.of("size", backlog.size(), "ageMillis", backlog.age().toMillis(), "dead", backlog.dead()),
                "dead",
                dead.stream().map(DurableApi::toMap).toList());
    }

    String retry(String id) {
        requireFound(ask(() -> calls.retry(id)), id);
        return "retried the dead call " + Json.line(id);
    }

    String delete(String id) {
        requireFound(ask(() -> calls.delete(id)), id);
        return "deleted the dead call " + Json.line(id);
    }

    private static Map<String, Object> toMap(DeadCall call) {
        return Map.of(
                "id", call.id(),
                "method", call.method(),
                "attempts", call.attempts(),
                "failure", call.failure(),
                "diedAt", call.diedAt().toString());
    }

    private static <T> T ask(Supplier<T> database) {
        try {
            return database.get();
        } catch (DurableCallException e) {
            throw new HttpError(HTTP_UNAVAILABLE, String.valueOf(e.getMessage()));
        }
    }

    private static void requireFound(boolean found, String id) {
        if (!found) {
            throw new HttpError(
                    HTTP_NOT_FOUND,
                    "There is no dead call " + Json.line(id) + ". It may have been retried or deleted.");
        }
    }
}
