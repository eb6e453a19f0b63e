package dev.bobbin.stress.property;

import static dev.bobbin.stress.property.Features.Kind.BATCHED;
import static dev.bobbin.stress.property.Features.Kind.LIMIT;
import static dev.bobbin.stress.property.Features.Kind.RETRY;
import static java.util.stream.Collectors.toMap;

import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.stress.Patience;
import dev.bobbin.stress.property.Request.Attempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** The methods of a {@link ResilienceTrial}. As each attempt starts, they check that it was allowed to. */
final class Service extends Dispatcher implements ContextPropagator<Request> {
    private static final ThreadLocal<Request> CONTEXT = new ThreadLocal<>();

    /** The lateness that a fast rate may make up for. */
    private static final long MADE_UP_NANOS = 1_000_000;

    final Queue<String> faults = new ConcurrentLinkedQueue<>();
    final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();

    private final Features features;
    private final Executor stageCompleter;
    private final long born = System.nanoTime();
    private final Map<Integer, List<Attempt>> underWay = new HashMap<>();
    private final Map<Integer, Integer> starts = new HashMap<>();
    private final Map<Integer, Request> keyHolders = new HashMap<>();
    private final Map<List<Object>, Integer> latestInLine = new HashMap<>();

    Service(Features features, Executor stageCompleter) {
        this.features = features;
        this.stageCompleter = stageCompleter;
    }

    @Override
    protected Object run(int id, long m, long n, Object argument, Object b, Object c) throws Throwable {
        List<Request> requests = requestsIn(argument);
        Request first = requests.get(0);
        int number = first.attempts.size();
        SplittableRandom random = new SplittableRandom(first.seed + number);
        Throwable failure = number < first.failures ? Planned.of(null, random.nextInt(8) == 0 ? 1 : 0) : null;
        Attempt attempt = new Attempt(requests, failure);
        started(attempt);
        // Deaf to interrupts, so that a timeout or a cancellation often finds the body still running.
        Patience.spin(random.nextInt(10) == 0 ? random.nextInt(400_000) : random.nextInt(10_000));
        try {
            if (attempt.stage == null && failure != null) {
                throw failure;
            }
            if (attempt.stage == null) {
                return resultOf(requests);
            }
            Executor completer = random.nextInt(3) == 0 ? Runnable::run : stageCompleter;
            completer.execute(() -> complete(attempt));
            return attempt.stage;
        } finally {
            attempt.returned = true;
        }
    }

    @Override
    protected Object recover(int id, long m, long n, Object argument, Object b, Object c, Throwable cause) {
        List<Request> requests = requestsIn(argument);
        for (Request request : requests) {
            Attempt latest = request.latestAttempt();
            check(!request.recovered, "recovered twice", request);
            check(latest == null || latest.isOver(), "recovered while an attempt ran", request);
            checkContext(request);
            request.recovered = true;
        }
        return resultOf(requests);
    }

    private void complete(Attempt attempt) {
        if (attempt.failure == null) {
            attempt.stage.complete(resultOf(attempt.requests));
        } else {
            attempt.stage.completeExceptionally(attempt.failure);
        }
    }

    @SuppressWarnings("unchecked") // Only requests are sent.
    private List<Request> requestsIn(Object argument) {
        return features.has(BATCHED) ? List.copyOf((List<Request>) argument) : List.of((Request) argument);
    }

    /** Each request's result is the request itself, so that one which gets another's is noticed. */
    private Object resultOf(List<Request> requests) {
        return switch (requests.get(0).method.results()) {
            case NONE -> features.has(BATCHED) ? null : requests.get(0);
            case LIST -> requests;
            case MAP -> requests.stream().collect(toMap(request -> request, request -> request));
        };
    }

    private synchronized void started(Attempt attempt) {
        Request first = attempt.requests.get(0);
        check(attempt.requests.size() <= Features.BATCH_SIZE, "led too large a batch", first);
        checkLimit(attempt, first);
        for (Request request : attempt.requests) {
            checkRetry(request);
            checkContext(request);
            checkOrder(request);
            request.attempts.add(attempt);
        }
        attempt.late = attempt.requests.stream().allMatch(it -> it.future != null && it.future.isDone());
        attempts.add(attempt);
    }

    private void checkLimit(Attempt attempt, Request request) {
        if (!features.has(LIMIT) && !features.has(BATCHED)) {
            return;
        }
        // Without a limit, each batched method runs one batch at a time.
        int scope = features.has(LIMIT) ? (features.perKey() ? request.limitKey : 0) : request.method.number();
        List<Attempt> running = underWay.computeIfAbsent(scope, key -> new ArrayList<>());
        running.removeIf(Attempt::isOver);
        running.add(attempt);
        check(running.size() <= (features.has(LIMIT) ? features.concurrent() : 1), "ran among " + running, request);
        if (features.has(LIMIT) && features.perSecond() > 0) {
            // A thread can lose any time between its permit and this line, so only the count so far has a bound.
            double allowed = features.burst() + (System.nanoTime() - born + MADE_UP_NANOS) / 1e9 * features.perSecond();
            check(starts.merge(scope, 1, Integer::sum) <= allowed, "exceeded the rate", request);
        }
    }

    private void checkRetry(Request request) {
        Attempt previous = request.latestAttempt();
        check(!request.recovered && !request.rejected, "ran after its end", request);
        if (previous != null) {
            check(features.has(RETRY) && request.attempts.size() < Features.ATTEMPTS, "ran too often", request);
            check(previous.isOver(), "overlapped its last attempt", request);
            check(!previous.late, "was retried after its future was done", request);
            boolean retryable = previous.failure instanceof Exception || request.method.attemptTimeout();
            check(retryable, "was retried after a success or an Error", request);
        }
    }

    private void checkOrder(Request request) {
        if (request.method.ordered()) {
            Request holder = keyHolders.put(request.orderKey, request);
            if (holder != null && holder != request) {
                check(holder.latestAttempt().isOver(), "shared its key with " + holder, request);
                check(request.attempts.isEmpty(), "lost its key between attempts to " + holder, request);
            }
            checkLine(List.of(request.caller, request.orderKey), request);
        } else if (features.has(BATCHED) && !features.has(LIMIT) && request.attempts.isEmpty()) {
            checkLine(List.of(request.caller, request.method), request);
        }
    }

    private void checkLine(List<Object> line, Request request) {
        Integer latest = latestInLine.put(line, request.sequence);
        check(latest == null || latest <= request.sequence, "ran after its caller's call #" + latest, request);
    }

    private void checkContext(Request request) {
        check(CONTEXT.get() == (features.has(BATCHED) ? null : request), "ran in the wrong context", request);
    }

    void check(boolean holds, String otherwise, Request request) {
        if (!holds) {
            faults.add(request + " " + otherwise);
        }
    }

    @Override
    public Request capture() {
        return CONTEXT.get();
    }

    @Override
    public Scope attach(Request context) {
        Request outer = CONTEXT.get();
        CONTEXT.set(context);
        return () -> CONTEXT.set(outer);
    }
}
