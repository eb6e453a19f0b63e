package durable;

import dev.bobbin.*;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import types.Nullable;

public class Stored {
    public interface Sink<T> {
        void accept(T value, List<? extends T> more);
    }

    @AsyncProxy
    public static class Texts implements Sink<String> {
        @Async @Durable @Override public void accept(String value, List<? extends String> more) {}
    }

    @Async @Durable void nothing() {}

    @Async @Durable(name = "a \"$name\" */") void nothing(@Nullable String text, byte[] bytes, char letter, List<int[]>[] all) {}

    @Async @Durable @Retry(recover = "park") @Limit(rate = "5/s")
    CompletableFuture<Void> staged(long id, @LimitedBy String key, Map<String, @Nullable Object> rest) { return null; }

    void park(long id, String key, Map<String, @Nullable Object> rest, IOException cause) {}

    @Async @Scheduled(fixedDelay = "1m") @Durable void both() {}
}
