package types;

import dev.bobbin.Async;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;

@Async
public interface Futures {
    class Listing<T> extends CompletableFuture<List<List<T>>> {}

    CompletionStage<String> stage();
    CompletableFuture<? extends Number> upper();
    CompletableFuture<? super Number> lower();
    Future<?> anything();
    ScheduledFuture<int[]> scheduled();
    Listing<String> subclass();
    Listing<?> captured();
    CompletableFuture<CompletableFuture<String>> nested();
    <F extends Future<String> & Runnable> F variable();

    @SuppressWarnings("rawtypes")
    FutureTask raw();

    static void use(FuturesAsync facade) {
        CompletableFuture<String> stage = facade.stage();
        CompletableFuture<Number> upper = facade.upper();
        CompletableFuture<Object> lower = facade.lower();
        CompletableFuture<Object> anything = facade.anything();
        CompletableFuture<int[]> scheduled = facade.scheduled();
        CompletableFuture<List<List<String>>> subclass = facade.subclass();
        CompletableFuture<Object> captured = facade.captured();
        CompletableFuture<CompletableFuture<String>> nested = facade.nested();
        CompletableFuture<String> variable = facade.variable();
        CompletableFuture<Object> raw = facade.raw();
    }
}
