package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.testing.TestBobbin;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;

/** Durable methods with no database, and what may be an argument. */
class TestKitTest {
    private final TestBobbin kit = TestBobbin.create();
    private final Shop shop = new Shop();
    private final ShopAsync facade = ShopAsync.create(shop, kit.bobbin());
    private final Taker taker = new Taker();
    private final TestKitTest_TakerAsync taking = TestKitTest_TakerAsync.create(taker, kit.bobbin());

    static class Animal {
        private String name = "";
    }

    static final class Dog extends Animal {
        int tricks = 3;
    }

    static final class NoConstructor {
        final String secret;

        NoConstructor(String first, String second) {
            secret = first + second;
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
    interface ByClass {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    @JsonSubTypes(@JsonSubTypes.Type(value = Circle.class, name = "circle"))
    interface ByName {}

    record Square(int side) implements ByClass {}

    record Circle(int radius) implements ByName {}

    record HoldsClass(Class<?> type) {}

    @Async
    static class Taker {
        Object taken;

        @Durable
        public void animal(Animal animal) {
            taken = animal.name;
        }

        @Durable
        public void animals(List<Animal> animals) {}

        @Durable
        public void opaque(NoConstructor value) {}

        @Durable
        public void loose(Map<String, Object> values) {
            taken = values;
        }

        @Durable
        public void byClass(ByClass shape) {}

        @Durable
        public void byName(ByName shape, Optional<UUID> id) {
            taken = List.of(shape, id);
        }

        @Durable
        public void holdsClass(HoldsClass value) {}
    }

    @AfterEach
    void close() {
        kit.close();
    }

    @Test
    void aCallRunsWithACopyOfItsArguments() {
        kit.stepwise();
        List<Shop.Receipt> receipts = new ArrayList<>(List.of(DatabaseContract.RECEIPT));
        facade.mail("ada", null, Map.of("all", receipts), 1);
        receipts.clear();
        kit.runAll();
        assertThat(shop.seen)
                .containsExactly(Arrays.asList("ada", null, Map.of("all", List.of(DatabaseContract.RECEIPT)), 1, "[]"));
    }

    @Test
    void withoutRetryACallGetsTenAttemptsOverAboutADay() {
        shop.behaviour = value -> {
            throw new IOException();
        };
        facade.plain("a");
        kit.advance(Duration.ofHours(20));
        assertThat(shop.seen).hasSize(9);
        assertThat(kit.takeFailures()).isEmpty();
        kit.advance(Duration.ofHours(14));
        assertThat(shop.seen).hasSize(10);
        assertThat(kit.takeFailures()).hasSize(1);
    }

    @Test
    void aJobRunsOnTheTestsClock() {
        ShopSchedule.create(shop, kit.bobbin()).start();
        kit.advance(Duration.ofMinutes(150));
        assertThat(shop.seen).hasSize(3);
    }

    @Test
    void plainDataIsReadBackAsItWas() {
        Animal animal = new Animal();
        animal.name = "Rex";
        taking.animal(animal);
        assertThat(taker.taken).isEqualTo("Rex");
        taking.loose(Map.of("a", 1, "b", List.of("c")));
        assertThat(taker.taken).isEqualTo(Map.of("a", 1, "b", List.of("c")));
        taking.byName(new Circle(2), Optional.empty());
        assertThat(taker.taken).isEqualTo(List.of(new Circle(2), Optional.empty()));
    }

    @Test
    void anArgumentThatWouldNotComeBackAsItWasFailsItsCall() {
        List<Runnable> calls = List.of(
                () -> taking.animal(new Dog()),
                () -> taking.animals(List.of(new Dog())),
                () -> taking.opaque(new NoConstructor("hid", "den")),
                () -> taking.loose(Map.of("hidden", new Circle(1))),
                () -> taking.loose(Map.of("hidden", 1L)));
        for (Runnable call : calls) {
            IllegalArgumentException failure = assertThrows(IllegalArgumentException.class, call::run);
            assertThat(failure).hasMessageThat().containsMatch("The argument \\w+ of TestKitTest.Taker");
            assertThat(failure).hasMessageThat().doesNotContain("hidden");
            assertThat(failure).hasCauseThat().isNull();
        }
    }

    @Test
    void nothingThatNamesAClassIsStoredEvenWithTheUsersMapper() {
        assertThrows(IllegalArgumentException.class, () -> taking.byClass(new Square(1)));
        assertThrows(IllegalArgumentException.class, () -> taking.holdsClass(new HoldsClass(String.class)));
        JsonMapper trusting = JsonMapper.builder()
                .activateDefaultTyping(BasicPolymorphicTypeValidator.builder()
                        .allowIfBaseType(Object.class)
                        .build())
                .build();
        try (TestBobbin own = TestBobbin.create(new InMemoryCalls(trusting))) {
            TestKitTest_TakerAsync mapped = TestKitTest_TakerAsync.create(taker, own.bobbin());
            assertThrows(IllegalArgumentException.class, () -> mapped.loose(Map.of("a", Duration.ZERO)));
        }
    }

    @Test
    void argumentsOverOneMebibyteAreRejected() {
        int room = (1 << 20) - "{\"value\":\"\"}".length();
        facade.plain("x".repeat(room));
        assertThat(assertThrows(RejectedExecutionException.class, () -> facade.plain("x".repeat(room + 1))))
                .hasMessageThat()
                .contains("maxArgumentBytes");
        assertThat(shop.seen).hasSize(1);
    }

    @Test
    void twoMethodsCannotShareAStoredName() {
        NodeProgram_OldReleaseAsync.create(new NodeProgram.OldRelease(), kit.bobbin());
        assertThrows(
                IllegalArgumentException.class,
                () -> NodeProgram_NewReleaseAsync.create(new NodeProgram.NewRelease(), kit.bobbin()));
    }
}
