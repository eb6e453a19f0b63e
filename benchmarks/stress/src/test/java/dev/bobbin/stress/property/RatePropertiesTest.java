package dev.bobbin.stress.property;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.dispatch.Dispatcher;
import dev.bobbin.runtime.dispatch.LimitOptions;
import dev.bobbin.runtime.dispatch.Route;
import dev.bobbin.runtime.dispatch.RouteBuilder;
import dev.bobbin.testing.TestBobbin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random traffic on a rate limit. It runs on the virtual clock, where the time of each start is exact. */
class RatePropertiesTest {
    private static final long FIRST_SEED = Long.getLong("stress.seed", 1);
    private static final int TRIALS = Integer.getInteger("stress.trials", 100);
    private static final int KEYS = 2;
    private static final long INTERVAL_MILLIS = 10;

    private record Start(long call, long key, long millis) {}

    @ParameterizedTest(name = "with pauses: {0}")
    @ValueSource(booleans = {false, true})
    @Timeout(86_400) // The number of trials is open.
    void callsStartInOrderAndNoStretchOfTimeHoldsMoreStartsThanTheRateAllows(boolean pauses) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIALS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int burst = 1 + random.nextInt(3);
            List<Start> starts = play(random, burst, pauses);
            for (long key = 0; key < KEYS; key++) {
                check(seed, burst, key, starts);
            }
        }
    }

    private static List<Start> play(SplittableRandom random, int burst, boolean pauses) {
        List<Start> starts = new ArrayList<>();
        try (TestBobbin kit = TestBobbin.create()) {
            Dispatcher noteTheStart = new Dispatcher() {
                @Override
                protected Object run(int id, long call, long key, Object a, Object b, Object c) {
                    return starts.add(new Start(call, key, kit.clock().millis()));
                }
            };
            ThreadPool pool = kit.bobbin().pool("io");
            LimitOptions limit =
                    new LimitOptions().rate("1/" + INTERVAL_MILLIS + "ms").burst(burst);
            Route route = new RouteBuilder(pool, "", "Service", "call")
                    .limit(random.nextBoolean() ? limit : limit.concurrent(1 + random.nextInt(3)))
                    .limitedByKey()
                    .to(noteTheStart, 0);
            List<CompletableFuture<?>> calls = new ArrayList<>();
            for (int step = 0; step < 100; step++) {
                long key = random.nextInt(KEYS);
                switch (random.nextInt(10)) {
                    case 0, 1 -> kit.advance(Duration.ofMillis(random.nextInt(50)));
                    case 2 ->
                        calls.stream()
                                .skip(random.nextInt(calls.size() + 1))
                                .limit(1)
                                .forEach(it -> it.cancel(true));
                    case 3 -> {
                        if (pauses && random.nextBoolean()) {
                            pool.pause();
                        } else {
                            pool.resume();
                        }
                    }
                    default -> calls.add(route.submitKeyed(null, key, step, key, null, null, null));
                }
            }
            pool.resume();
            kit.advance(Duration.ofMillis(INTERVAL_MILLIS * calls.size()));
            assertWithMessage("Calls that are still waiting")
                    .that(calls.stream().filter(call -> !call.isDone()))
                    .isEmpty();
        }
        return starts;
    }

    private static void check(long seed, int burst, long key, List<Start> all) {
        List<Start> starts = all.stream().filter(start -> start.key() == key).toList();
        var inThisTrial = assertWithMessage("seed %s, burst %s: %s", seed, burst, starts);
        inThisTrial.that(starts.stream().map(Start::call)).isInStrictOrder();
        inThisTrial.that(starts).isNotEmpty();
        for (int first = 0; first < starts.size(); first++) {
            for (int last = first + burst; last < starts.size(); last++) {
                inThisTrial
                        .that(starts.get(last).millis() - starts.get(first).millis())
                        .isAtLeast((last - first + 1 - burst) * INTERVAL_MILLIS);
            }
        }
    }
}
