package dev.bobbin.runtime.rig;

import dev.bobbin.Policy;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.dispatch.FutureCall;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.StageCall;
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
        return new PlainCall<>(method);
    }

    public static Call<Object> voidCall(Runnable method) {
        return call(Executors.callable(method));
    }

    public static <T> Call<T> stageCall(Callable<CompletionStage<T>> method) {
        return new StageCall<>() {
            @Override
            protected CompletionStage<T> start() throws Exception {
                return method.call();
            }
        };
    }

    public static <T> Call<T> futureCall(Callable<Future<T>> method) {
        return new FutureCall<>() {
            @Override
            protected Future<T> start() throws Exception {
                return method.call();
            }
        };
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

    private static final class PlainCall<T> extends Call<T> {
        private Callable<T> method;

        PlainCall(Callable<T> method) {
            this.method = method;
        }

        @Override
        protected T invoke() throws Exception {
            return method.call();
        }

        @Override
        protected void forget() {
            method = null;
        }
    }
}
