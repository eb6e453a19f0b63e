package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a client with the token can read and change. */
final class Api {
    private static final Duration SNAPSHOT_FRESH_FOR = Duration.ofMillis(250);

    /** Counting the backlog reads the whole table. */
    private static final Duration DURABLE_FRESH_FOR = Duration.ofSeconds(5);

    private final Bobbin bobbin;
    private final Workers workers;
    private final boolean allowChanges;
    private final @Nullable DurableApi durable;
    private final SharedAnswer snapshot;
    private final SharedAnswer durableState;

    /** Each takes the request's query. */
    private final Map<String, Function<String, Future<Response>>> reads;

    /** Each takes the fields of the request's body, and says for the log what it has done. */
    private final Map<String, Function<Map<String, String>, String>> changes;

    Api(Bobbin bobbin, Workers workers, boolean allowChanges) {
        this.bobbin = bobbin;
        this.workers = workers;
        this.allowChanges = allowChanges;
        durable = hasDurableModule() ? DurableApi.of(bobbin) : null;
        snapshot = new SharedAnswer(
                workers,
                SNAPSHOT_FRESH_FOR,
                () -> Response.json(bobbin.snapshot().toMap()));
        durableState = new SharedAnswer(
                workers, DURABLE_FRESH_FOR, () -> Response.json(durable().state()));
        reads = Map.of(
                "/api/console", query -> workers.start(this::describeConsole),
                "/api/snapshot", query -> snapshot.get(),
                "/api/calls/stack", query -> workers.start(() -> stack(query)),
                "/api/durable", query -> durableState.get());
        Changes change = new Changes(bobbin);
        changes = Map.of(
                "/api/settings", change::reconfigure,
                "/api/pools/pause", body -> change.pause(field(body, "name")),
                "/api/pools/resume", body -> change.resume(field(body, "name")),
                "/api/calls/cancel", body -> change.cancel(field(body, "id")),
                "/api/jobs/run", body -> change.runJob(field(body, "id")),
                "/api/durable/retry", body -> durable().retry(field(body, "id")),
                "/api/durable/delete", body -> durable().delete(field(body, "id")));
    }

    boolean isChange(String path) {
        return changes.containsKey(path);
    }

    void requireRead(String path) {
        if (!reads.containsKey(path)) {
            throw new HttpError(HTTP_NOT_FOUND, "There is nothing at this address. The snapshot is at /api/snapshot.");
        }
    }

    Response read(String path, @Nullable String query) throws IOException {
        return workers.await(Objects.requireNonNull(reads.get(path)).apply(Objects.toString(query, "")));
    }

    Response change(String path, byte[] body, InetAddress client) throws IOException {
        if (!allowChanges) {
            throw new HttpError(
                    HTTP_FORBIDDEN,
                    "This console is read-only. Start it with bobbin.console.allow-changes=true, or allowChanges(true).");
        }
        return workers.await(workers.start(() -> {
            String done = Objects.requireNonNull(changes.get(path)).apply(Json.fields(body));
            snapshot.forget();
            durableState.forget();
            BobbinConsole.LOG.log(Level.INFO, "A console user at " + client.getHostAddress() + " " + done + ".");
            return Response.json(Map.of("done", done));
        }));
    }

    private Response describeConsole() {
        return Response.json(Map.of(
                "allowChanges",
                allowChanges,
                "durable",
                durable != null,
                "pid",
                ProcessHandle.current().pid(),
                "java",
                Runtime.version().feature()));
    }

    private Response stack(String query) {
        if (!query.startsWith("id=")) {
            throw new HttpError(HTTP_BAD_REQUEST, "The address lacks the call's id. End it with ?id=ID.");
        }
        String id = query.substring("id=".length()).strip();
        List<StackTraceElement> stack = bobbin.stackOf(id);
        if (stack.isEmpty()) {
            throw new HttpError(HTTP_NOT_FOUND, "The call " + Json.line(id) + " is not running any more.");
        }
        return Response.json(Map.of("stack", stack.stream().map(String::valueOf).toList()));
    }

    private DurableApi durable() {
        if (durable == null) {
            throw new HttpError(HTTP_NOT_FOUND, "This Bobbin has no durable calls.");
        }
        return durable;
    }

    private static String field(Map<String, String> body, String name) {
        String value = body.get(name);
        if (value == null) {
            throw new HttpError(HTTP_BAD_REQUEST, "The request's body lacks \"" + name + "\".");
        }
        return value.strip();
    }

    private static boolean hasDurableModule() {
        try {
            Class.forName("dev.bobbin.durable.DurableCalls", false, Api.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
