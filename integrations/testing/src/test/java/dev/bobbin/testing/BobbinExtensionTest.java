package dev.bobbin.testing;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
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
    void aBobbinForSeveralTestsIsRefused() {
        assertThat(firstFailure(run(TooEarly.class))).hasMessageThat().contains("Take the parameter in a @BeforeEach");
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
}
