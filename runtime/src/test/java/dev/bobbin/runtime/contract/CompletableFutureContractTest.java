package dev.bobbin.runtime.contract;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.contract.FutureMethods.composes;
import static dev.bobbin.runtime.contract.FutureMethods.function;
import static dev.bobbin.runtime.contract.FutureMethods.isFunction;
import static dev.bobbin.runtime.contract.FutureMethods.takes;
import static dev.bobbin.runtime.contract.FutureMethods.takesFunction;
import static dev.bobbin.runtime.rig.Await.until;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Calls;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import dev.bobbin.runtime.rig.Route;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Makes each call of each {@code CompletableFuture} method on a plain future and on one of Bobbin's, and compares all
 * that can be seen of the two: after the call, and after each of the futures in it has ended.
 */
class CompletableFutureContractTest {
    /** Their results are estimates, or name the implementation. They still have to return. */
    private static final Set<String> UNSPECIFIED = Set.of("toString", "getNumberOfDependents", "defaultExecutor");

    private static final Executor REJECTING = task -> {
        throw new RejectedExecutionException();
    };

    @RegisterExtension
    final Rig rig = new Rig();

    private final RuntimeException fromReceiver = new IllegalStateException("the receiver's");
    private final RuntimeException fromOther = new IllegalStateException("the other's");
    private final RuntimeException fromArgument = new IllegalStateException("the argument's");
    private final ManualTime time = new ManualTime();
    private final Bobbin bobbin = rig.build(Bobbin.builder().customize(time).failureHandler(unread -> {}));
    private final Map<ThreadPool, Route> routes = new HashMap<>();

    /** What a future is on Bobbin's side of the comparison. */
    enum Kind {
        CALL,
        DERIVED_STAGE,
        PLAIN,
        MINIMAL_STAGE
    }

    enum End {
        VALUE,
        NULL,
        FAILURE,
        CANCELLATION
    }

    enum RunsOn {
        THE_CALLER,
        A_QUEUE,
        A_QUEUE_THAT_RUNS_LAST,
        A_POOL,
        A_SHUT_DOWN_POOL,
        AN_EXECUTOR_THAT_REJECTS
    }

    /** A future in a call, which ends at step 0, before the call, or at a later step. */
    record Source(Kind kind, End end, int step) {}

    /** One call. {@code nullAt} is the index of an argument to replace by null, or -1. */
    record Case(Source receiver, Source other, RunsOn executor, boolean functionThrows, int nullAt) {}

    @ParameterizedTest
    @MethodSource("dev.bobbin.runtime.contract.FutureMethods#all")
    void behavesAsOnAPlainFuture(Method method) {
        bobbin.pool("shut-down").shutdown();
        boolean onDefaultExecutor = method.getName().endsWith("Async") && !takes(method, Executor.class);
        List<Case> cases = cases(method);
        assertThat(cases).isNotEmpty();

        for (Case tried : cases) {
            Side plain = new Side(method, tried, false);
            Side ours = new Side(method, tried, true);
            for (int step = 0; step <= Side.LAST_STEP; step++) {
                plain.take(step);
                ours.take(step);
                List<Object> expected = plain.seen();
                if (onDefaultExecutor) {
                    ours.catchUpWith(expected);
                }
                List<Object> actual = ours.seen();
                if (!actual.equals(expected)) {
                    assertWithMessage("step %s of %s", step, tried).that(actual).isEqualTo(expected);
                }
            }
        }
    }

    private static List<Case> cases(Method method) {
        boolean blocks =
                method.getParameterCount() == 0 && Set.of("join", "get").contains(method.getName());
        boolean hasOther =
                takes(method, CompletionStage.class) || takes(method, CompletableFuture[].class) || composes(method);
        Source ended = new Source(Kind.PLAIN, End.VALUE, 0);
        List<Source> others = new ArrayList<>(List.of(new Source(Kind.MINIMAL_STAGE, End.VALUE, 0)));
        if (hasOther) {
            others.addAll(sources(
                    List.of(Kind.PLAIN, Kind.CALL),
                    List.of(End.VALUE, End.FAILURE, End.CANCELLATION),
                    List.of(0, 1, 3)));
        }
        List<Case> cases = new ArrayList<>();
        for (Source receiver : sources(
                List.of(Kind.CALL, Kind.DERIVED_STAGE), List.of(End.values()), blocks ? List.of(0) : List.of(0, 2))) {
            for (Source other : others) {
                if (receiver.step == 0 && other.step == 3) {
                    continue; // No different from the other's ending at step 1.
                }
                for (RunsOn executor :
                        takes(method, Executor.class) ? List.of(RunsOn.values()) : List.of(RunsOn.A_QUEUE)) {
                    cases.add(new Case(receiver, other, executor, false, -1));
                    if (takesFunction(method)) {
                        cases.add(new Case(receiver, other, executor, true, -1));
                    }
                }
            }
            for (int i = 0; i < method.getParameterCount(); i++) {
                if (!method.getParameterTypes()[i].isPrimitive()) {
                    cases.add(new Case(receiver, ended, RunsOn.A_QUEUE, false, i));
                }
            }
            if (composes(method)) {
                cases.add(new Case(receiver, null, RunsOn.A_QUEUE, false, -1));
            }
        }
        return cases;
    }

    private static List<Source> sources(List<Kind> kinds, List<End> ends, List<Integer> steps) {
        return kinds.stream()
                .flatMap(kind -> ends.stream().flatMap(end -> steps.stream().map(step -> new Source(kind, end, step))))
                .toList();
    }

    /** One of the two sides of a case. */
    private final class Side {
        static final int LAST_STEP = 4;

        private final Method method;
        private final Case tried;
        private final boolean ours;
        private final Queue<Runnable> queue = new ArrayDeque<>();
        private final Map<Integer, Runnable> endings = new HashMap<>();
        private final List<Object> functionCalls = new CopyOnWriteArrayList<>();
        private final CompletableFuture<Object> receiver;
        private final CompletableFuture<Object> other;
        private Object returned;

        Side(Method method, Case tried, boolean ours) {
            this.method = method;
            this.tried = tried;
            this.ours = ours;
            receiver = make(tried.receiver, "receiver", fromReceiver);
            other = tried.other == null ? null : make(tried.other, "other", fromOther);
        }

        void take(int step) {
            if (step == 0) {
                call();
            }
            endings.getOrDefault(step, NOTHING).run();
            if (ours) {
                time.advance(Duration.ZERO);
            }
            while (!queue.isEmpty() && (step == LAST_STEP || tried.executor != RunsOn.A_QUEUE_THAT_RUNS_LAST)) {
                queue.remove().run();
            }
        }

        /** Waits for the JDK's default executor, which a test cannot step. */
        void catchUpWith(List<Object> expected) {
            try {
                until(() -> seen().equals(expected));
            } catch (AssertionError e) {
                // The comparison that follows says what differs.
            }
        }

        List<Object> seen() {
            return List.of(
                    "returned " + (returned == receiver ? "the receiver" : describe(returned)),
                    "receiver " + describe(receiver),
                    "other " + describe(other),
                    "function got " + functionCalls);
        }

        private void call() {
            Object[] arguments =
                    Stream.of(method.getParameterTypes()).map(this::argument).toArray();
            if (tried.nullAt >= 0) {
                arguments[tried.nullAt] = null;
            }
            try {
                Object result = method.invoke(receiver, arguments);
                returned = UNSPECIFIED.contains(method.getName()) ? result != null : result;
            } catch (InvocationTargetException e) {
                returned = "by throwing " + describe(e.getCause());
            } catch (IllegalAccessException e) {
                throw new LinkageError(method.toString(), e);
            }
        }

        private Object argument(Class<?> type) {
            if (isFunction(type)) {
                return function(type, this::apply);
            }
            return switch (type.getSimpleName()) {
                case "CompletionStage" -> other;
                case "CompletableFuture[]" -> new CompletableFuture<?>[] {receiver, other};
                case "Executor" -> executor();
                case "Object" -> "given";
                case "Throwable" -> fromArgument;
                case "boolean" -> tried.receiver.end == End.VALUE;
                case "long" -> 1L;
                case "TimeUnit" -> method.getName().equals("get") ? NANOSECONDS : HOURS;
                default -> throw new AssertionError("This test needs an argument of type " + type);
            };
        }

        private Object apply(List<Object> arguments) {
            functionCalls.add(arguments.stream()
                    .map(CompletableFutureContractTest.this::describe)
                    .toList());
            if (tried.functionThrows) {
                throw fromArgument;
            }
            return composes(method) ? other : "computed";
        }

        private Executor executor() {
            return switch (tried.executor) {
                case THE_CALLER -> Runnable::run;
                case A_QUEUE, A_QUEUE_THAT_RUNS_LAST -> queue::add;
                case A_POOL -> ours ? bobbin.pool("stages") : queue::add;
                case A_SHUT_DOWN_POOL -> ours ? bobbin.pool("shut-down") : REJECTING;
                case AN_EXECUTOR_THAT_REJECTS -> REJECTING;
            };
        }

        private CompletableFuture<Object> make(Source source, String name, RuntimeException failure) {
            Object value = source.end == End.NULL ? null : name + "'s value";
            if (source.kind == Kind.MINIMAL_STAGE) {
                return (CompletableFuture<Object>) CompletableFuture.completedStage(value);
            }
            CompletableFuture<Object> future;
            Runnable run;
            if (ours && source.kind != Kind.PLAIN) {
                ThreadPool pool = bobbin.pool(name);
                pool.pause();
                future = routes.computeIfAbsent(pool, Calls::route)
                        .submit(Calls.call(
                                Executors.callable(source.end == End.FAILURE ? throwing(failure) : NOTHING, value)));
                run = () -> {
                    pool.resume();
                    time.advance(Duration.ZERO);
                };
            } else {
                future = ours ? new CompletableFuture<>() : new SteppedFuture<>(queue::add);
                run = source.end == End.FAILURE
                        ? () -> future.completeExceptionally(failure)
                        : () -> future.complete(value);
            }
            CompletableFuture<Object> made =
                    source.kind == Kind.DERIVED_STAGE ? future.thenApply(same -> same) : future;
            Runnable ending = source.end == End.CANCELLATION ? () -> future.cancel(false) : run;
            if (source.step == 0) {
                ending.run();
            } else {
                endings.put(source.step, ending);
            }
            return made;
        }
    }

    private String describe(Object thing) {
        if (thing instanceof CompletionStage<?> stage) {
            CompletableFuture<?> future = stage.toCompletableFuture();
            return !future.isDone()
                    ? "pending"
                    : future.handle((value, e) -> describe(value) + " or " + describe(e))
                                    .join()
                            + (future.isCancelled() ? ", cancelled" : "")
                            + (future.isCompletedExceptionally() ? ", exceptionally" : "");
        }
        if (thing instanceof CompletionException || thing instanceof ExecutionException) {
            return thing.getClass().getSimpleName() + " of " + describe(((Throwable) thing).getCause());
        }
        if (thing instanceof Throwable e
                && !List.of(fromReceiver, fromOther, fromArgument).contains(e)) {
            return e instanceof CancellationException
                    ? "a cancellation"
                    : e.getClass().getSimpleName();
        }
        return String.valueOf(thing);
    }

    /** A plain future whose default executor the test steps, so that what is expected does not depend on a race. */
    private static final class SteppedFuture<T> extends CompletableFuture<T> {
        private final Executor executor;

        SteppedFuture(Executor executor) {
            this.executor = executor;
        }

        @Override
        public Executor defaultExecutor() {
            return executor;
        }

        @Override
        public <U> CompletableFuture<U> newIncompleteFuture() {
            return new SteppedFuture<>(executor);
        }
    }
}
