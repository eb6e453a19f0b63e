package dev.bobbin.console;

import static com.google.common.truth.Truth.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SharedAnswerTest {
    @AutoClose
    private final Workers workers = new Workers(Duration.ofHours(1));

    @Test
    void aFreshAnswerIsSharedUntilAChange() throws Exception {
        SharedAnswer shared = new SharedAnswer(workers, Duration.ofHours(1), () -> Response.json(Map.of()));
        Response first = shared.get().get();

        assertThat(shared.get().get()).isSameInstanceAs(first);
        shared.forget();
        assertThat(shared.get().get()).isNotSameInstanceAs(first);
    }

    @Test
    void anAnswerThatIsBeingMadeIsSharedHoweverLongItTakes() throws Exception {
        Semaphore goOn = new Semaphore(0);
        SharedAnswer shared = new SharedAnswer(workers, Duration.ZERO, () -> {
            goOn.acquireUninterruptibly();
            return Response.json(Map.of());
        });
        Future<Response> first = shared.get();
        Future<Response> second = shared.get();
        goOn.release(3);

        assertThat(second.get()).isSameInstanceAs(first.get());
        assertThat(shared.get().get()).isNotSameInstanceAs(first.get());
    }
}
