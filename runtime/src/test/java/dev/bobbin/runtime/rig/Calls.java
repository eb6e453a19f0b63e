package dev.bobbin.runtime.rig;

import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Calls as a generated facade makes them. */
public final class Calls {
    public static final String METHOD = "Invoices.render";
    public static final Runnable NOTHING = Calls::doNothing;

    private Calls() {}

    public static Route route(ThreadPool pool) {
        return route(pool, Policy.POOL_DEFAULT);
    }

    public static Route route(ThreadPool pool, Policy policy) {
        return Route.of(pool, METHOD, policy);
    }

    public static <T> Call<T> call(Callable<T> method) {
        return new Call<>(method, Call.Returns.VALUE);
    }

    public static Call<Object> voidCall(Runnable method) {
        return call(Executors.callable(method));
    }

    public static <T> Call<T> stageCall(Callable<CompletionStage<T>> method) {
        return new Call<>(method, Call.Returns.STAGE);
    }

    public static <T> Call<T> futureCall(Callable<Future<T>> method) {
        return new Call<>(method, Call.Returns.FUTURE);
    }

    /** Returns a body that throws {@code failure}, which is unchecked. */
    public static Runnable throwing(Throwable failure) {
        return () -> {
            if (failure instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failure;
        };
    }

    private static void doNothing() {}
}
