package dev.bobbin.stress.property;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** One call in a {@link ResilienceTrial}: what its attempts are to do, and what became of it. */
final class Request {
    static final int KEYS = 3;

    final Features.Method method;
    final String caller = Thread.currentThread().getName();
    final int sequence;
    final int orderKey;
    final int limitKey;

    /** How many attempts fail before one succeeds. */
    final int failures;

    /** Decides how long each attempt takes, and how it fails. */
    final long seed;

    final List<Attempt> attempts = new CopyOnWriteArrayList<>();

    volatile CompletableFuture<Object> future;
    volatile boolean rejected;
    volatile boolean recovered;

    /** Whether the test may have ended the future itself. */
    volatile boolean meddledWith;

    Request(Features.Method method, int sequence, int orderKey, SplittableRandom random) {
        this.method = method;
        this.sequence = sequence;
        this.orderKey = orderKey;
        limitKey = random.nextInt(KEYS);
        failures = random.nextBoolean() ? 0 : random.nextInt(Features.ATTEMPTS + 1);
        seed = random.nextLong();
    }

    boolean isTurnedAway() {
        return rejected || (future != null && future.isCompletedExceptionally());
    }

    Attempt latestAttempt() {
        return attempts.isEmpty() ? null : attempts.get(attempts.size() - 1);
    }

    @Override
    public String toString() {
        return "%s#%d of %s (keys %d and %d, attempts %s, future %s)"
                .formatted(caller, sequence, method, orderKey, limitKey, attempts, future);
    }

    /** One run of a body, for one request or for a batch of them. */
    static final class Attempt {
        final List<Request> requests;
        final Throwable failure;
        final CompletableFuture<Object> stage;

        volatile boolean returned;

        /** Whether a request's future was done when this started, which a race allows for one attempt. */
        volatile boolean late;

        Attempt(List<Request> requests, Throwable failure) {
            this.requests = requests;
            this.failure = failure;
            this.stage = requests.get(0).method.returnsStage() ? new CompletableFuture<>() : null;
        }

        boolean isOver() {
            return returned && (stage == null || stage.isDone());
        }

        @Override
        public String toString() {
            String outcome = failure == null ? "success" : failure.getClass().getSimpleName();
            return outcome
                    + (returned ? "" : ", running")
                    + (stage != null && stage.isCancelled() ? ", cancelled" : "");
        }
    }
}
