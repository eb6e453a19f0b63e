package dev.bobbin.runtime.dispatch;

import static java.util.Objects.requireNonNull;

import dev.bobbin.runtime.durable.DurableMethod;
import dev.bobbin.runtime.durable.DurableStore;
import dev.bobbin.runtime.method.MethodId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way from one {@code @Durable} method of a facade or a schedule to the store of its Bobbin, and back to its pool. */
public final class DurableRoute {
    private final Route route;
    private final DurableStore store;
    private final DurableMethod method;
    private final @Nullable DurableJob job;

    /** Null for a job. */
    private final @Nullable Consumer<@Nullable Object[]> sender;

    DurableRoute(Route route, Dispatcher dispatcher, int number, DurableOptions options) {
        DurableStore found = route.pool().shared().durableStore();
        if (found == null) {
            MethodId id = route.method().id();
            throw new IllegalStateException(
                    id.displayName() + " is @Durable, but its Bobbin has nowhere to store calls. Add"
                            + " dev.bobbin:bobbin-durable, and give the Bobbin's builder a DurableCalls with customize, or with"
                            + " Dagger use DurableModule.");
        }
        this.route = route;
        this.store = found;
        this.job = route.method().spec().job() == null
                ? null
                : new DurableJob(route.method(), route.pool().shared().mode().wallClock());
        this.method = new DurableTarget(route, dispatcher, number, options, job);
        this.sender = job == null ? store.register(method) : null;
    }

    /** Returns once the call is committed, or throws. */
    public void send(@Nullable Object[] arguments) {
        requireNonNull(sender).accept(arguments);
    }

    /** Begins the job, and returns what stops it. Returns null if it is to run by its {@link #local} route instead. */
    @Nullable
    Runnable schedule() {
        Runnable stop = store.schedule(method, new WallTiming(route.method()));
        if (stop == null) {
            return null;
        }
        DurableJob listed = requireNonNull(job);
        route.pool().scheduler().list(listed);
        return () -> {
            route.pool().scheduler().deregister(listed);
            stop.run();
        };
    }

    Route local() {
        return route;
    }
}
