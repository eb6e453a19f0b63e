package types;

import dev.bobbin.Async;
import dev.bobbin.Scheduled;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

public class Old {
    @Deprecated
    public static class Thing {
        @Async void work() {}
    }

    @Async @Deprecated public Thing tired(Thing thing) { return thing; }
    @Async @Deprecated(since = "1", forRemoval = true) public void doomed() {}
    @Scheduled(fixedRate = "1s") @Deprecated void job() {}

    @SuppressWarnings("overloads") @Async void each(Consumer<Integer> action) {}
    @SuppressWarnings("overloads") @Async void each(IntConsumer action) {}
}
