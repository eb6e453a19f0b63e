package dev.bobbin.runtime.method;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

class MethodRegistryTest {
    private static final LimitSpec API = LimitSpec.DEFAULT.withName("api").withRate("50/s");

    private final MethodRegistry registry = new MethodRegistry(null, warning -> {});

    @Test
    void facadesMadeAtOnceGetOneEntryAndOneStatePerMethod() {
        Set<Object> states = ConcurrentHashMap.newKeySet();
        Phaser together = new Phaser(4);
        List<CompletableFuture<Void>> threads = new ArrayList<>();
        for (int t = 0; t < 4; t++) {
            Runnable facades = () -> {
                for (int i = 0; i < 500; i++) {
                    together.arriveAndAwaitAdvance();
                    states.add(registry.register(method("m" + i).withLimit(API)).state(Object.class, Object::new));
                }
            };
            threads.add(CompletableFuture.runAsync(facades, work -> new Thread(work).start()));
        }
        threads.forEach(CompletableFuture::join);

        assertThat(registry.entries()).hasSize(500);
        assertThat(states).hasSize(500);
    }

    @Test
    void overloadsHaveEntriesOfTheirOwn() {
        assertThat(registry.register(method("send", "int")))
                .isNotSameInstanceAs(registry.register(method("send", "long")));
    }

    @Test
    void onlyANameSharesALimitOrABreaker() {
        BreakerSpec named = BreakerSpec.DEFAULT.withName("api");
        MethodEntry a = registry.register(method("a").withLimit(API).withBreaker(BreakerSpec.DEFAULT));
        MethodEntry b = registry.register(method("b").withLimit(API).withBreaker(BreakerSpec.DEFAULT));
        MethodEntry c =
                registry.register(method("c").withLimit(LimitSpec.DEFAULT).withBreaker(named));
        MethodEntry d =
                registry.register(method("d").withLimit(LimitSpec.DEFAULT).withBreaker(named));

        assertThat(a.limit()).isSameInstanceAs(b.limit());
        assertThat(a.breaker()).isNotSameInstanceAs(b.breaker());
        assertThat(c.limit()).isNotSameInstanceAs(d.limit());
        assertThat(c.breaker()).isSameInstanceAs(d.breaker());
    }

    @Test
    void twoDifferentLimitsUnderOneNameAreRejected() {
        registry.register(method("a").withLimit(API));

        var error = assertThrows(
                IllegalArgumentException.class,
                () -> registry.register(method("b").withLimit(API.withPerKey(true))));

        assertThat(error)
                .hasMessageThat()
                .startsWith("com.acme.Hooks.a() and com.acme.Hooks.b() share the @Limit named \"api\"");
        assertThat(registry.entries()).hasSize(1);
    }

    @Test
    void aMethodThatIsRejectedForItsBreakerLeavesNoLimitBehind() {
        BreakerSpec breaker = BreakerSpec.DEFAULT.withName("api");
        registry.register(method("a").withBreaker(breaker));

        assertThrows(
                IllegalArgumentException.class,
                () -> registry.register(method("b").withLimit(API).withBreaker(breaker.withWindow(5))));

        assertThat(registry.register(method("c").withLimit(API.withBurst(9)))
                        .limit()
                        .spec()
                        .burst())
                .isEqualTo(9);
    }

    @Test
    void makingOneStateMayAskForAnother() {
        MethodEntry entry = registry.register(method("a"));

        assertThat(entry.state(String.class)).isNull();
        assertThat(entry.state(String.class, () -> "n" + entry.state(Integer.class, () -> 7)))
                .isEqualTo("n7");
        assertThat(entry.state(Integer.class)).isEqualTo(7);
    }

    private static MethodSpec method(String name, String... parameters) {
        return MethodSpec.of(MethodId.of("com.acme", "Hooks", name, parameters), "io");
    }
}
