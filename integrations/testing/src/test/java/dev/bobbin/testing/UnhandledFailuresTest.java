package dev.bobbin.testing;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.pool.Failure;
import dev.bobbin.pool.ThreadPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class UnhandledFailuresTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final TestBobbin kit = TestBobbin.create();
    private final ShopAsync shop = ShopAsync.create(new Shop(), kit.bobbin());

    @Test
    void aVoidMethodsFailureFailsTheTestByName() {
        shop.fire(this::explode);

        AssertionError error = assertThrows(AssertionError.class, kit::close);

        assertThat(error).hasMessageThat().contains("Shop.fire on pool \"never-defined\": " + boom);
        assertThat(error).hasCauseThat().isSameInstanceAs(boom);
    }

    @Test
    void soDoesAFutureThatNobodyRead() {
        shop.within2s(this::explode).thenApply(text -> text + "!");

        assertThat(assertThrows(AssertionError.class, kit::close))
                .hasCauseThat()
                .isSameInstanceAs(boom);
    }

    @Test
    void soDoesATaskThatWasStillWaiting() {
        kit.stepwise();
        shop.fire(this::explode);

        assertThrows(AssertionError.class, kit::close);
    }

    @Test
    void soDoesACallThatNeverEnded() {
        shop.awaitWithin2s(new CompletableFuture<>());

        assertThat(assertThrows(AssertionError.class, kit::close))
                .hasMessageThat()
                .contains("Shop.awaitWithin2s");
    }

    @Test
    void aFailureThatWasReadHandledOrTakenDoesNot() {
        assertThrows(CompletionException.class, shop.within2s(this::explode)::join);
        shop.within2s(this::explode).exceptionally(failure -> "fallback");
        shop.fire(this::explode);

        assertThat(kit.takeFailures()).containsExactly(new Failure("never-defined", "Shop.fire", boom));
        kit.close();
    }

    @Test
    void theTestsOwnHandlerHandlesThem() {
        List<Failure> handled = new ArrayList<>();
        try (TestBobbin own = TestBobbin.create(builder -> builder.failureHandler(handled::add))) {
            own.bobbin().pool("io").execute(this::explode);
        }

        assertThat(handled).hasSize(1);
    }

    @Test
    void aHandlerThatThrowsHasHandledNothing() {
        AssertionError inHandler = new AssertionError("unexpected");
        TestBobbin own = TestBobbin.create(builder -> builder.failureHandler(failure -> {
            throw inHandler;
        }));
        Logger log = Logger.getLogger("dev.bobbin");
        log.setUseParentHandlers(false);
        own.bobbin().pool("io").execute(this::explode);
        log.setUseParentHandlers(true);

        assertThat(own.takeFailures().stream().map(Failure::cause)).containsExactly(boom, inHandler);
    }

    @Test
    void manyFailuresAreCountedAndTheFirstShown() {
        for (int i = 0; i < 50; i++) {
            shop.fire(this::explode);
        }

        AssertionError error = assertThrows(AssertionError.class, kit::close);

        assertThat(error).hasMessageThat().startsWith("Nobody handled these 50 failures:");
        assertThat(error.getSuppressed()).hasLength(9);
    }

    @Test
    void aTaskThatSubmitsItselfForEverIsStopped() {
        ThreadPool io = kit.bobbin().pool("io");
        io.execute(new Runnable() {
            @Override
            public void run() {
                io.execute(this);
            }
        });

        assertThat(assertThrows(AssertionError.class, kit::close))
                .hasMessageThat()
                .contains("use stepwise() and runNext()");
    }

    private String explode() {
        throw boom;
    }
}
