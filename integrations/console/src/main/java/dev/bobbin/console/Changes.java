package dev.bobbin.console;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.snapshot.CallSnapshot;
import dev.bobbin.snapshot.JobSnapshot;
import dev.bobbin.snapshot.PoolSnapshot;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Changes a Bobbin. Each method says what it has done, for the log, or throws an {@link HttpError} and has done nothing. */
final class Changes {
    private final Bobbin bobbin;

    Changes(Bobbin bobbin) {
        this.bobbin = bobbin;
    }

    String reconfigure(Map<String, String> settings) {
        if (settings.isEmpty()) {
            throw new HttpError(HTTP_BAD_REQUEST, "The request's body has no settings.");
        }
        settings.keySet().forEach(Changes::requireChangeable);
        try {
            bobbin.reconfigure(settings);
        } catch (IllegalArgumentException e) {
            throw new HttpError(HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
        }
        return "set " + Json.line(settings);
    }

    String pause(String name) {
        ThreadPool pool = pool(name);
        pool.pause();
        if (!pool.isPaused() && (pool.isShutdown() || bobbin.isClosing())) {
            throw new HttpError(HTTP_CONFLICT, "The pool " + Json.line(name) + " is closing, and cannot be paused.");
        }
        return "paused the pool " + Json.line(name);
    }

    String resume(String name) {
        pool(name).resume();
        return "resumed the pool " + Json.line(name);
    }

    String cancel(String id) {
        // An id means nothing to whoever reads the log later, and once the call is cancelled its method cannot be
        // found.
        String ofMethod = bobbin.snapshot().pools().stream()
                .flatMap(Changes::calls)
                .filter(call -> call.id().equals(id))
                .map(call -> " of " + Json.line(call.method()))
                .findAny()
                .orElse("");
        if (!bobbin.cancel(id)) {
            throw new HttpError(HTTP_NOT_FOUND, "There is no call " + Json.line(id) + " to cancel. It may have ended.");
        }
        return "cancelled the call " + Json.line(id) + ofMethod;
    }

    String runJob(String id) {
        JobSnapshot job = bobbin.snapshot().jobs().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findAny()
                .orElseThrow(() -> new HttpError(HTTP_NOT_FOUND, "There is no job " + Json.line(id) + "."));
        if (!bobbin.runJob(id)) {
            throw new HttpError(
                    HTTP_CONFLICT,
                    "The job " + Json.line(job.name())
                            + " cannot run now. It is running already, has ended, or is durable.");
        }
        return "ran the job " + Json.line(job.name());
    }

    private ThreadPool pool(String name) {
        try {
            return bobbin.pool(name);
        } catch (IllegalArgumentException e) {
            throw new HttpError(HTTP_NOT_FOUND, String.valueOf(e.getMessage()));
        }
    }

    /** Bobbin would ignore a key that is not its own, and accept the console's token as it is, which would then be logged. */
    private static void requireChangeable(String key) {
        String letters = key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        if (!letters.startsWith("bobbinpool") && !letters.startsWith("bobbinmethod")) {
            throw new HttpError(
                    HTTP_BAD_REQUEST,
                    "Setting " + Json.line(key)
                            + ": only keys that start with \"bobbin.pool.\" or \"bobbin.method.\" can be changed.");
        }
    }

    private static Stream<CallSnapshot> calls(PoolSnapshot pool) {
        return Stream.concat(
                pool.running().stream(), pool.waiting().stream().flatMap(group -> group.oldest().stream()));
    }
}
