package dev.bobbin.testing;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs small test classes in a JUnit of their own, and looks at how they end. */
class BobbinExtensionTest {
    private static final String LAUNCHED = "dev.bobbin.testing.BobbinExtensionTest#isLaunchedHere";

    @Test
    void eachTestHasOneBobbinThroughoutWhichIsThenClosed() {
        Sharing.SEEN.clear();

        run(Sharing.class)
                .testEvents()
                .assertStatistics(tests -> tests.succeeded(3).failed(0));

        assertThat(Set.copyOf(Sharing.SEEN)).hasSize(3);
        assertThat(Sharing.SEEN.stream().allMatch(ThreadPool::isTerminated)).isTrue();
    }

    @Test
    void anUnhandledFailureFailsItsOwnTestOnly() {
        EngineExecutionResults results = run(Failing.class);

        results.testEvents().assertStatistics(tests -> tests.succeeded(1).failed(1));
        assertThat(firstFailure(results)).hasCauseThat().hasMessageThat().isEqualTo("boom");
    }

    @Test
    void aBobbinForSeveralTestsIsRejected() {
        assertThat(firstFailure(run(TooEarly.class))).hasMessageThat().contains("Take the parameter in a @BeforeEach");
    }

    @ParameterizedTest
    @ValueSource(classes = {NestedWith.class, BothOnOneClass.class, Parameterized.class})
    void aTestHasOneBobbinOfItsOwnWithTheCustomizersThatApplyToIt(Class<?> tests) {
        EngineExecutionResults results = run(tests);

        assertThat(results.allEvents().failed().list()).isEmpty();
        results.testEvents().assertStatistics(each -> each.succeeded(3));
    }

    @ParameterizedTest
    @ValueSource(classes = {StaticFactory.class, InstanceFactory.class})
    void aBobbinForTheFactoryOfSeveralInvocationsIsRejected(Class<?> tests) {
        assertThat(firstFailure(run(tests))).hasMessageThat().contains("pools serves several tests");
    }

    @Test
    void customizersThatComeAfterTheConstructorTookTheBobbinAreRejected() {
        assertThat(firstFailure(run(TooLate.class)))
                .hasMessageThat()
                .contains("Make the @RegisterExtension field static");
    }

    private static BobbinExtension withPool(String name, int threads) {
        return BobbinExtension.with(builder -> builder.pool(PoolSpec.fixed(name, threads)));
    }

    private static int threads(Bobbin bobbin, String pool) {
        return bobbin.pool(pool).spec().maxThreads();
    }

    /** Keeps an IDE from running the classes below by themselves. */
    static boolean isLaunchedHere(ExtensionContext context) {
        return context.getConfigurationParameter(LAUNCHED).isPresent();
    }

    private static EngineExecutionResults run(Class<?> tests) {
        return EngineTestKit.engine("junit-jupiter")
                .configurationParameter(LAUNCHED, "true")
                .selectors(selectClass(tests))
                .execute();
    }

    private static Throwable firstFailure(EngineExecutionResults results) {
        return results.allEvents()
                .failed()
                .list()
                .get(0)
                .getRequiredPayload(TestExecutionResult.class)
                .getThrowable()
                .orElseThrow();
    }

    @EnabledIf(LAUNCHED)
    static class Sharing {
        static final List<ThreadPool> SEEN = new ArrayList<>();

        @RegisterExtension
        static final BobbinExtension BOBBIN = BobbinExtension.with(builder -> builder.pool(PoolSpec.fixed("db", 3)));

        private final Bobbin constructed;

        Sharing(Bobbin bobbin) {
            constructed = bobbin;
        }

        @BeforeEach
        @AfterEach
        void around(TestBobbin kit) {
            assertThat(kit.bobbin()).isSameInstanceAs(constructed);
            assertThat(constructed.pool("db").isShutdown()).isFalse();
            SEEN.add(constructed.pool("db"));
        }

        @RepeatedTest(2)
        void customized(Bobbin bobbin) {
            assertThat(bobbin.pool("db").spec().maxThreads()).isEqualTo(3);
        }

        @Nested
        class Inner {
            @Test
            void shares(Bobbin bobbin) {
                assertThat(bobbin).isSameInstanceAs(constructed);
            }
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class Failing {
        @Test
        void dropsAFailure(Bobbin bobbin) {
            bobbin.pool("io").execute(() -> {
                throw new IllegalStateException("boom");
            });
        }

        @Test
        void isClean(Bobbin bobbin) {
            assertThat(bobbin.pool("io").stats().submitted()).isEqualTo(0);
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class TooEarly {
        @BeforeAll
        static void forAll(Bobbin bobbin) {
            bobbin.pool("io");
        }

        @Test
        void neverRuns() {
            throw new AssertionError();
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class NestedWith {
        private final Bobbin constructed;

        NestedWith(Bobbin bobbin) {
            constructed = bobbin;
        }

        @Test
        void hasNoneOfTheNestedPools(Bobbin bobbin) {
            assertThat(threads(bobbin, "db")).isEqualTo(threads(bobbin, "io"));
        }

        @Nested
        class Inner {
            @RegisterExtension
            static final BobbinExtension DB = withPool("db", 3);

            @RegisterExtension
            static final BobbinExtension MAIL = withPool("mail", 4);

            @Test
            void sharesACustomizedBobbinWithTheOuterConstructor(Bobbin bobbin) {
                assertThat(bobbin).isSameInstanceAs(constructed);
                assertThat(threads(bobbin, "db")).isEqualTo(3);
            }

            @Nested
            class Innermost {
                @RegisterExtension
                static final BobbinExtension BOBBIN =
                        BobbinExtension.with(builder -> builder.settings(Map.of("bobbin.pool.db.max-threads", "5")));

                @Test
                void addsToTheOuterCustomizers(Bobbin bobbin) {
                    assertThat(threads(bobbin, "db")).isEqualTo(5);
                    assertThat(threads(bobbin, "mail")).isEqualTo(4);
                }
            }
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class BothOnOneClass {
        @RegisterExtension
        final BobbinExtension extension = withPool("db", 3);

        @RepeatedTest(3)
        void isCustomized(Bobbin bobbin) {
            assertThat(threads(bobbin, "db")).isEqualTo(3);
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class Parameterized {
        static List<Integer> values() {
            return List.of(1, 2, 3);
        }

        @ParameterizedTest
        @MethodSource("values")
        void startsAfresh(int value, Bobbin bobbin) {
            assertThat(bobbin.pool("io").submit(() -> value).join()).isEqualTo(value);
            assertThat(bobbin.pool("io").stats().submitted()).isEqualTo(1);
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class StaticFactory {
        static List<ThreadPool> pools(Bobbin bobbin) {
            return List.copyOf(bobbin.pools());
        }

        @ParameterizedTest
        @MethodSource("pools")
        void neverRuns(ThreadPool pool) {
            throw new AssertionError(pool.name());
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class InstanceFactory {
        List<ThreadPool> pools(Bobbin bobbin) {
            return List.copyOf(bobbin.pools());
        }

        @ParameterizedTest
        @MethodSource("pools")
        void neverRuns(ThreadPool pool) {
            throw new AssertionError(pool.name());
        }
    }

    @EnabledIf(LAUNCHED)
    @ExtendWith(BobbinExtension.class)
    static class TooLate {
        @RegisterExtension
        final BobbinExtension extension = withPool("db", 3);

        TooLate(Bobbin bobbin) {
            bobbin.pool("db");
        }

        @Test
        void neverRuns() {
            throw new AssertionError();
        }
    }
}
