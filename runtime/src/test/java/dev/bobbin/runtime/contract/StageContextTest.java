package dev.bobbin.runtime.contract;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.bobbin.runtime.contract.FutureMethods.function;
import static dev.bobbin.runtime.contract.FutureMethods.isFunction;
import static dev.bobbin.runtime.contract.FutureMethods.takes;
import static dev.bobbin.runtime.contract.FutureMethods.takesFunction;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilDone;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static dev.bobbin.runtime.rig.LocalContext.within;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.Futures;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.Rig;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A stage's function has the context of the thread that attached it, whichever thread runs it and whenever. */
class StageContextTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final Bobbin bobbin =
            rig.build(rig.builder().propagator(new LocalContext()).pool(PoolSpec.single("p")));
    private final ThreadPool pool = bobbin.pool("p");

    enum Receiver {
        CALL,
        DERIVED_STAGE,
        ALL
    }

    static Stream<Named<Method>> stageMethods() {
        return FutureMethods.all()
                .filter(method -> takesFunction(method.getPayload()))
                .filter(method -> !method.getPayload().getName().equals("completeAsync"));
    }

    @ParameterizedTest
    @MethodSource("stageMethods")
    void aFunctionHasTheContextOfWhoeverAttachedIt(Method method) {
        Map<String, Executor> executors = takes(method, Executor.class)
                ? Map.of(
                        "a pool",
                        bobbin.pool("io"),
                        "a foreign thread",
                        Caller::run,
                        "the completing thread",
                        Runnable::run)
                : Map.of("no executor", Runnable::run);
        executors.forEach((name, executor) -> {
            for (Receiver receiver : Receiver.values()) {
                for (boolean ended : List.of(false, true)) {
                    assertWithMessage("on %s, with %s that has ended: %s", name, receiver, ended)
                            .that(contextSeen(method, receiver, ended, executor))
                            .isEqualTo("chainer");
                }
            }
        });
    }

    @Test
    void aThreadThatCompletesAFutureKeepsItsOwnContext() {
        pool.pause();
        CompletableFuture<String> call = pool.submit(() -> "never");
        CompletableFuture<String> seen = call.thenApply(value -> {
            String before = LocalContext.get();
            new LocalContext().attach("left behind");
            return before;
        });

        String afterwards = within("completer", () -> {
            call.complete("from outside");
            return LocalContext.get();
        });

        assertThat(resultOf(seen)).isNull();
        assertThat(afterwards).isEqualTo("completer");
    }

    @Test
    void aFunctionThatRunsAfterATimeoutHasItsContextToo() {
        pool.pause();
        CompletableFuture<Object> call =
                route(pool).withTimeout(Duration.ofMillis(20)).submit(voidCall(NOTHING));
        CompletableFuture<Object> onTheJdksTimer = route(pool).submit(voidCall(NOTHING));
        List<CompletableFuture<Object>> fallbacks = Stream.of(call, onTheJdksTimer)
                .map(future -> within("chainer", () -> future.exceptionally(e -> LocalContext.get())))
                .toList();

        onTheJdksTimer.orTimeout(1, MILLISECONDS);

        assertThat(resultOf(Futures.all(fallbacks))).containsExactly("chainer", "chainer");
    }

    private String contextSeen(Method method, Receiver kind, boolean ended, Executor executor) {
        Runnable body = method.getName().startsWith("exceptionally") ? throwing(new IllegalStateException()) : NOTHING;
        pool.pause();
        CompletableFuture<?> call = within("caller", () -> pool.submit(body));
        if (ended) {
            pool.resume();
            untilDone(call);
        }
        CompletableFuture<?> receiver = switch (kind) {
            case CALL -> call;
            case DERIVED_STAGE -> within("earlier chainer", () -> call.thenRun(NOTHING));
            case ALL -> Futures.all(List.of(call));
        };
        CompletableFuture<Object> other = new CompletableFuture<>();
        CompletableFuture<String> seen = new CompletableFuture<>();
        Function<List<Object>, Object> noting = arguments -> {
            seen.complete(LocalContext.get());
            return CompletableFuture.completedFuture(null);
        };
        Object[] arguments = Stream.of(method.getParameterTypes())
                .map(type -> isFunction(type) ? function(type, noting) : type == Executor.class ? executor : other)
                .toArray();

        within("chainer", () -> assertDoesNotThrow(() -> method.invoke(receiver, arguments)));
        pool.resume();
        untilDone(receiver);
        within("completer", () -> other.complete(null));
        return resultOf(seen);
    }
}
