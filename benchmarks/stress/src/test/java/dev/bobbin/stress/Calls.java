package dev.bobbin.stress;

import dev.bobbin.runtime.dispatch.Call;
import dev.bobbin.runtime.dispatch.StageCall;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;

/** Calls as a generated facade makes them, including letting go of the arguments. */
public final class Calls {
    private Calls() {}

    /** Returns a call of a method that returns its result. */
    public static <T> Call<T> of(Callable<T> method) {
        return new Plain<>(method);
    }

    /** Returns a call of a method that returns a stage. */
    public static <T> Call<T> ofStage(Callable<CompletionStage<T>> method) {
        return new StageCall<>() {
            @Override
            protected CompletionStage<T> start() throws Exception {
                return method.call();
            }
        };
    }

    private static final class Plain<T> extends Call<T> {
        private Callable<T> method;

        Plain(Callable<T> method) {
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
