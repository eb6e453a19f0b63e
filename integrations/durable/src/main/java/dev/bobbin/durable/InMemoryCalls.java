package dev.bobbin.durable;

import static java.util.Objects.requireNonNull;

import dev.bobbin.pool.Alarm;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.durable.AttemptResult;
import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.durable.JobTiming;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Durable calls for unit tests, with no database. {@code TestBobbin} uses one by itself; give it your own to have your
 * mapper used.
 *
 * <p>Arguments go through JSON as they would in production, and retries wait on the test's clock. A call that would become
 * a dead call goes to the failure handler. A durable job runs as any other.
 */
public final class InMemoryCalls implements DurableStore, Bobbin.Customizer {
    private static final Duration AFTER_REJECTION = Duration.ofSeconds(1);

    private final Supplier<JsonMapper> mapper;

    /** Made late, since most tests have no durable method, and Jackson is slow to load. */
    private @Nullable Methods methods;

    private volatile boolean closed;

    /** Creates one with the mapper that {@link DurableCalls} has by default. */
    public InMemoryCalls() {
        this.mapper = Mappers::standard;
    }

    /** Creates one with the mapper that you give to {@link DurableCalls.Builder#mapper}. */
    public InMemoryCalls(JsonMapper mapper) {
        requireNonNull(mapper, "mapper");
        this.mapper = () -> Mappers.withoutClassNames(mapper);
    }

    /** The builder knows this customizer by its type. */
    @Override
    public void customize(Bobbin.Builder builder) {}

    @Override
    public void attach(Consumer<Alarm> alarms) {}

    @Override
    public synchronized Consumer<@Nullable Object[]> register(DurableMethod method) {
        if (methods == null) {
            methods = new Methods(mapper.get(), null, ArgumentCodec.DEFAULT_MAX_BYTES);
        }
        ArgumentCodec codec = methods.codec(method.storedName(), method);
        return arguments -> {
            if (closed) {
                throw new RejectedExecutionException(
                        method.displayName() + " was rejected, because its Bobbin has closed.");
            }
            new Call(method, codec, codec.encode(arguments)).attempt(1);
        };
    }

    @Override
    public @Nullable Runnable schedule(DurableMethod method, JobTiming timing) {
        return null;
    }

    @Override
    public void beforeDrain() {}

    @Override
    public void afterDrain(boolean exiting) {
        closed = true;
    }

    private static final class Call {
        private final DurableMethod method;
        private final ArgumentCodec codec;
        private final byte[] arguments;

        Call(DurableMethod method, ArgumentCodec codec, byte[] arguments) {
            this.method = method;
            this.codec = codec;
            this.arguments = arguments;
        }

        void attempt(int number) {
            method.attempt(codec.decode(arguments), number, result -> {
                if (result instanceof AttemptResult.Retry retry) {
                    attemptAfter(retry.delay(), number + 1);
                } else if (result instanceof AttemptResult.NotRun) {
                    attemptAfter(AFTER_REJECTION, number);
                } else if (result instanceof AttemptResult.Failed failed) {
                    method.report(failed.failure());
                }
            });
        }

        private void attemptAfter(Duration delay, int number) {
            try {
                Future<?> unused = method.pool().schedule(() -> attempt(number), delay.toNanos(), TimeUnit.NANOSECONDS);
            } catch (RejectedExecutionException closing) {
                // In production the call would wait in the database for another node.
            }
        }
    }
}
