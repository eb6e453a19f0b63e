package dev.bobbin.runtime.context;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Calls.NOTHING;

import dev.bobbin.Policy;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DiscardingSenderTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPropagatorThatBreaksAroundAVictimsCallbacksHarmsNeitherCall() {
        AtomicBoolean breaksOnce = new AtomicBoolean();
        ContextPropagator<String> propagator = new ContextPropagator<>() {
            @Override
            public String capture() {
                return "context";
            }

            @Override
            public Scope attach(String context) {
                if (breaksOnce.getAndSet(false)) {
                    throw new IllegalStateException("broken");
                }
                return () -> {};
            }
        };
        ThreadPool pool = rig.pool(
                rig.builder().propagator(propagator),
                PoolSpec.single("p").queueCapacity(1).policy(Policy.DISCARD_OLDEST));
        Hold hold = rig.occupy(pool);
        CompletableFuture<?> victim = CompletableFuture.allOf(pool.submit(NOTHING));

        breaksOnce.set(true);
        CompletableFuture<String> newcomer = pool.submit(() -> "ran");
        assertThat(breaksOnce.get()).isFalse();
        assertThat(victim.isCompletedExceptionally()).isTrue();
        hold.release();
        assertThat(resultOf(newcomer)).isEqualTo("ran");
    }
}
