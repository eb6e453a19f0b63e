package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.executor.BobbinThreadPool;
import dev.bobbin.runtime.method.BatchSpec;
import dev.bobbin.runtime.method.BreakerSpec;
import dev.bobbin.runtime.method.JobSpec;
import dev.bobbin.runtime.method.LimitSpec;
import dev.bobbin.runtime.method.MethodEntry;
import dev.bobbin.runtime.method.MethodId;
import dev.bobbin.runtime.method.MethodRegistry;
import dev.bobbin.runtime.method.MethodSpec;
import dev.bobbin.runtime.method.RetrySpec;
import dev.bobbin.runtime.rig.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings for methods, as they reach a Bobbin's registry. */
class MethodSettingsTest {
    private static final MethodSpec DELIVER = method("com.acme", "Hooks", "deliver");
    private static final MethodSpec REFRESH =
            method("com.acme", "Reports", "refresh").withJob(JobSpec.cron("@daily"));
    private static final LimitSpec API = LimitSpec.DEFAULT.withName("api").withRate("1/s");

    @RegisterExtension
    final Rig rig = new Rig();

    private Bobbin bobbin;
    private MethodRegistry registry;

    @BeforeEach
    void start() {
        bobbin = rig.build(rig.builder()
                .pool(PoolSpec.io("io").queueOrder(QueueOrder.PRIORITY))
                .settings(Map.of("bobbin.method.Early.call.timeout", "7s")));
        registry = BobbinThreadPool.servicesOf(bobbin.pool("io")).methods();
    }

    @Test
    void setsEveryMemberOfAnAsyncMethod() {
        MethodEntry entry = registry.register(DELIVER.withRetry(RetrySpec.DEFAULT)
                .withLimit(LimitSpec.DEFAULT)
                .withBreaker(BreakerSpec.DEFAULT)
                .withBatch(BatchSpec.DEFAULT));

        setFor(
                "Hooks.deliver.",
                "timeout=5m",
                "policy=caller-runs",
                "priority=-2",
                "retry.attempts=5",
                "retry.delay=1m",
                "retry.multiplier=1.5",
                "retry.max-delay=2m",
                "retry.jitter=50%",
                "retry.attempt-timeout=2s",
                "limit.concurrent=3",
                "limit.rate=50 per second",
                "limit.burst=4",
                "limit.queued=1_000",
                "circuit-breaker.failure-rate=0.25",
                "circuitBreaker.window=8",
                "circuit-breaker.open-for=9s",
                "batched.max-size=200",
                "batched.max-delay=5ms");

        assertThat(entry.spec())
                .isEqualTo(DELIVER.withTimeout(ofMinutes(5))
                        .withPolicy(Policy.CALLER_RUNS)
                        .withPriority(-2)
                        .withRetry(RetrySpec.DEFAULT
                                .withAttempts(5)
                                .withDelay(ofMinutes(1))
                                .withMultiplier(1.5)
                                .withMaxDelay(ofMinutes(2))
                                .withJitter(0.5)
                                .withAttemptTimeout(ofSeconds(2)))
                        .withLimit(LimitSpec.DEFAULT
                                .withConcurrent(3)
                                .withRate("50/s")
                                .withBurst(4)
                                .withQueued(1000))
                        .withBreaker(BreakerSpec.DEFAULT
                                .withFailureRate(0.25)
                                .withWindow(8)
                                .withOpenFor(ofSeconds(9)))
                        .withBatch(BatchSpec.DEFAULT.withMaxSize(200).withMaxDelay(ofMillis(5))));
        assertThat(entry.limit().spec()).isEqualTo(entry.spec().limit());
        assertThat(entry.breaker().spec()).isEqualTo(entry.spec().breaker());
    }

    @Test
    void aJobCanBeRetimedInAnotherKindAndSwitchedOff() {
        MethodEntry entry = registry.register(REFRESH);

        setFor("Reports.refresh.", "fixed-rate=5s", "initial-delay=1s", "enabled=off");
        assertThat(entry.spec().job())
                .isEqualTo(JobSpec.fixedRate(ofSeconds(5))
                        .withInitialDelay(ofSeconds(1))
                        .withEnabled(false));

        setFor("Reports.refresh.", "cron=0 3 * * *", "zone=europe/paris", "enabled=true", "initial-delay=0");
        assertThat(entry.spec().job()).isEqualTo(JobSpec.cron("0 3 * * *").withZone("Europe/Paris"));

        assertThat(fault("Reports.refresh.cron=@hourly", "Reports.refresh.fixed-delay=1s"))
                .contains("both set the job's timing");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bobbin.method.Billing.Invoices.sendAll.retry.attempt-timeout",
                "bobbin.method.Invoices.send-all.retry.attemptTimeout",
                "bobbin.method.com.acme.Billing.Invoices.sendAll.retry.attempt-timeout",
                "bobbin.method.Billing$Invoices.sendAll.retry.attempt-timeout",
                "bobbin.method.invoices.send.all.retry.attempt.timeout",
                "BOBBIN_METHOD_INVOICES_SEND_ALL_RETRY_ATTEMPT_TIMEOUT",
                "bobbinMethodInvoicesSendAllRetryAttemptTimeout",
                "bobbin.method.Invoices#sendAll.retry.attempt-timeout",
                "bobbin.method.Invoices.sendAll().retry.attempt-timeout"
            })
    void readsAKeyInAnyStyle(String key) {
        MethodEntry entry = registry.register(
                method("com.acme", "Billing.Invoices", "sendAll").withRetry(RetrySpec.DEFAULT));

        bobbin.reconfigure(Map.of(key, " 2 s "));

        assertThat(entry.spec())
                .isEqualTo(entry.declared().withRetry(RetrySpec.DEFAULT.withAttemptTimeout(ofSeconds(2))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"retry", "retryAttempt", "sendRetryAttempt", "timeout", "limit", "größe"})
    void findsAMethodWhateverItsName(String name) {
        MethodEntry entry = registry.register(method("com.acme", "Jobs", name));

        set("Jobs." + name + ".timeout=1s");

        assertThat(entry.spec().timeoutNanos()).isEqualTo(ofSeconds(1).toNanos());
    }

    @Test
    void settingsWaitForFacadesThatAreMadeLater() {
        set("Hooks.deliver.timeout=1s");
        set("Hooks.deliver.priority=3");

        assertThat(registry.register(DELIVER).spec())
                .isEqualTo(DELIVER.withTimeout(ofSeconds(1)).withPriority(3));
        assertThat(registry.register(method("", "Early", "call")).spec().timeoutNanos())
                .isEqualTo(ofSeconds(7).toNanos());
    }

    @Test
    void aBoundCanBeLiftedAndDefaultBringsBackTheDeclaredValue() {
        MethodEntry entry = registry.register(DELIVER.withTimeout(ofSeconds(1)).withLimit(API.withConcurrent(2)));

        setFor("Hooks.deliver.", "timeout=off", "limit.rate=unlimited", "limit.concurrent=unbounded");
        assertThat(entry.spec()).isEqualTo(DELIVER.withLimit(API.withRate(null)));

        setFor("com.acme.Hooks.deliver.", "timeout=default", "limit.rate=Default", "limit.concurrent=default");
        assertThat(entry.spec()).isEqualTo(entry.declared());
    }

    @Test
    void theLaterOfARetrysTwoDelaysMovesTheOtherToFit() {
        MethodEntry entry = registry.register(DELIVER.withRetry(RetrySpec.DEFAULT));

        set("Hooks.deliver.retry.max-delay=1s");
        set("Hooks.deliver.retry.delay=5s");

        assertThat(entry.spec().retry().maxDelayNanos()).isEqualTo(ofSeconds(5).toNanos());
        assertThat(fault("Late.call.retry.delay=5s", "Late.call.retry.max-delay=1s"))
                .contains("delay is 5s, but must be no more than maxDelay, which is 1s.");
    }

    @Test
    void aChangeThroughOneMethodReachesAllThatShareItsLimit() {
        MethodEntry first = registry.register(method("", "A", "x").withLimit(API));
        List<Integer> heard = new ArrayList<>();
        first.limit().addListener(() -> heard.add(first.limit().spec().burst()));

        set("B.y.limit.burst=2");
        registry.register(method("", "B", "y").withLimit(API));
        set("A.x.limit.burst=3");
        MethodEntry last = registry.register(method("", "C", "z").withLimit(API));

        assertThat(heard).containsExactly(2, 3).inOrder();
        assertThat(last.spec().limit()).isEqualTo(API.withBurst(3));
        assertThat(registry.entries().stream()
                        .map(entry -> entry.spec().limit().burst())
                        .toList())
                .containsExactly(3, 3, 3);
        assertThat(fault("A.x.limit.burst=4", "B.y.limit.burst=5")).contains("give one value differently");
    }

    @Test
    void listenersHearOnlyOfRealChangesAndHoldNoLock() {
        MethodEntry entry = registry.register(DELIVER);
        List<Boolean> locked = new ArrayList<>();
        Runnable listener = () -> locked.add(Thread.holdsLock(registry) || Thread.holdsLock(bobbin));
        entry.addListener(listener);

        set("Hooks.deliver.timeout=1s");
        set("Hooks.deliver.timeout=1000ms");
        entry.removeListener(listener);
        set("Hooks.deliver.timeout=2s");

        assertThat(locked).containsExactly(false);
    }

    @Test
    void aListenerThatThrowsDoesNotSilenceTheNext() {
        MethodEntry entry = registry.register(DELIVER);
        List<Integer> heard = new ArrayList<>();
        entry.addListener(() -> {
            throw new IllegalStateException();
        });
        entry.addListener(() -> heard.add(entry.spec().priority()));

        assertThrows(IllegalStateException.class, () -> set("Hooks.deliver.priority=1"));

        assertThat(heard).containsExactly(1);
    }

    @Test
    void aMethodThatRegistersDuringAChangeDoesNotMissIt() {
        for (int i = 0; i < 200; i++) {
            MethodSpec declared = method("", "Race", "m" + i);
            CompletableFuture<MethodEntry> entry = bobbin.pool("cpu").submit(() -> registry.register(declared));
            set("Race.m" + i + ".priority=1");

            assertThat(entry.join().spec().priority()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"bobbin.pool.io.queue-order, fifo", "bobbin.method.Hooks.deliver.retry.attempts, 2", "bobbin.jmx, true"
    })
    void oneMistakeChangesNeitherPoolsNorMethods(String key, String value) {
        MethodEntry entry = registry.register(DELIVER);
        Map<String, String> settings = Map.of(
                "bobbin.pool.cpu.policy",
                "block",
                "bobbin.method.Hooks.deliver.timeout",
                "1s",
                "bobbin.method.Reports.refresh.enabled",
                "false",
                key,
                value);

        assertThrows(IllegalArgumentException.class, () -> bobbin.reconfigure(settings));
        set("Other.call.timeout=1s");

        assertThat(bobbin.pool("cpu").spec().policy()).isEqualTo(Policy.ABORT);
        assertThat(entry.spec()).isEqualTo(DELIVER);
        assertThat(registry.register(REFRESH).spec()).isEqualTo(REFRESH);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            timeout=5                      | "5" is not a duration
            retry.attempts=0               | attempts is 0, but must be 1 or more
            limit.rate=0                   | "0" is not a rate
            circuit-breaker.failure-rate=50 | failureRate is 50.0, but must be a fraction
            cron=61 * * * *                | is not a valid cron expression
            zone=Europe/Pariss             | Did you mean "Europe/Paris"?
            pool=cpu                       | pool is compiled into the facade
            retry.on=java.io.IOException   | retry.on is compiled into the facade
            retry.atempts=2                | Did you mean "bobbin.method.Late.call.retry.attempts"?
            retry.max-attempts=2           | Did you mean "bobbin.method.Late.call.retry.attempts"?
            attempts=2                     | Did you mean "bobbin.method.Late.call.retry.attempts"?
            retry.timeout=2s               | Did you mean "bobbin.method.Late.call.retry.attempt-timeout"?
            breaker.open-for=2s            | Did you mean "bobbin.method.Late.call.circuit-breaker.open-for"?
            batch.max-size=2               | Did you mean "bobbin.method.Late.call.batched.max-size"?
            scheduled.cron=@daily          | Did you mean "bobbin.method.Late.call.cron"?
            timezone=UTC                   | Did you mean "bobbin.method.Late.call.zone"?
            colour=red                     | the settings are batched.max-delay,
            """)
    void aMistakeFailsAtOnceThoughTheMethodIsNotYetKnown(String setting, String problem) {
        String message = fault("Late.call." + setting);

        assertThat(message).startsWith("Setting \"bobbin.method.Late.call.");
        assertThat(message).contains(problem);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bobbin.method",
                "bobbin.method.timeout",
                "bobbin.method.Hooks.timeout",
                "bobbin.methods.Hooks.deliver.timeout"
            })
    void aKeyOfTheWrongShapeIsShownTheRightOne(String key) {
        assertThat(messageOf(() -> bobbin.reconfigure(Map.of(key, "1s"))))
                .contains("A key is bobbin.method.<Type>.<method>.<setting>");
    }

    @Test
    void aHugeKeyGetsAShortMessage() {
        assertThat(fault("Ab.c".repeat(250_000) + "=1").length()).isLessThan(1_000);
    }

    @Test
    void aSettingCannotAddAnAnnotation() {
        registry.register(REFRESH);
        set("Hooks.deliver.limit.rate=5/s");

        assertThat(fault("Reports.refresh.retry.attempts=2"))
                .contains("Reports.refresh has no @Retry, and a setting cannot add one.");
        assertThat(fault("Reports.refresh.policy=block")).contains("has no @Async");
        assertThat(messageOf(() -> registry.register(DELIVER))).contains("Hooks.deliver has no @Limit");

        set("Hooks.deliver.limit.rate=default");
        assertThat(registry.register(DELIVER).spec()).isEqualTo(DELIVER);
    }

    @Test
    void aPriorityNeedsAPoolThatOrdersByIt() {
        registry.register(MethodSpec.of(DELIVER.id(), "cpu"));

        assertThat(fault("Hooks.deliver.priority=1")).contains("pool \"cpu\" has queueOrder FIFO and would ignore it");
    }

    @Test
    void aSettingReachesEachOverloadThatHasItsPart() {
        setFor("Hooks.deliver.", "timeout=1s", "retry.attempts=9");

        MethodEntry plain = registry.register(DELIVER.withOverloads());
        MethodEntry retried = registry.register(MethodSpec.of(MethodId.of("com.acme", "Hooks", "deliver", "int"), "io")
                .withOverloads()
                .withRetry(RetrySpec.DEFAULT));

        assertThat(plain.spec()).isEqualTo(plain.declared().withTimeout(ofSeconds(1)));
        assertThat(retried.spec())
                .isEqualTo(retried.declared().withTimeout(ofSeconds(1)).withRetry(RetrySpec.DEFAULT.withAttempts(9)));
    }

    @Test
    void typesWithOneSimpleNameNeedTheirPackages() {
        MethodEntry com = registry.register(DELIVER);
        MethodEntry org = registry.register(method("org.acme", "Hooks", "deliver"));

        assertThat(fault("Hooks.deliver.priority=1"))
                .contains("it could mean any of com.acme.Hooks.deliver, org.acme.Hooks.deliver.");
        set("org.acme.Hooks.deliver.priority=1");
        assertThat(List.of(com.spec().priority(), org.spec().priority()))
                .containsExactly(0, 1)
                .inOrder();
    }

    @Test
    void aLateFacadeThatMakesAKeyAmbiguousFails() {
        registry.register(method("a", "Early", "call"));

        assertThat(messageOf(() -> registry.register(method("b", "Early", "call"))))
                .contains("it could mean any of");
    }

    @Test
    void anUnclaimedSettingIsWarnedOfOnceAfterStartUp() {
        set("Hooks.delivr.timeout=1s");
        registry.register(DELIVER.withOverloads());
        registry.register(method("", "Early", "call"));
        assertThat(rig.log().messages()).isEmpty();

        registry.warnOfUnclaimed();
        registry.warnOfUnclaimed();
        set("Hooks.delivr.timeout=1s", "Hooks.deliver.limit.burst=2");

        assertThat(rig.log().messages())
                .containsExactly(
                        "Setting \"bobbin.method.Hooks.delivr.timeout\" has had no effect so far: no facade or schedule"
                                + " that has been made has a method \"Hooks.delivr\". Did you mean \"Hooks.deliver\"?",
                        "Setting \"bobbin.method.Hooks.deliver.limit.burst\" has had no effect so far: Hooks.deliver has"
                                + " no @Limit, and a setting cannot add one. Annotate the method, or remove the setting.");
    }

    @Test
    void theReferenceHasARowForEverySetting() throws Exception {
        String reference = Files.readString(Path.of("../docs/settings.md"));

        Stream.<SettingName[]>of(PoolSetting.values(), MethodSetting.values())
                .flatMap(Stream::of)
                .forEach(setting -> assertThat(reference).contains("\n| `" + setting.key() + "` |"));
        Stream.of(GlobalSetting.values())
                .forEach(setting -> assertThat(reference).contains("\n| `bobbin." + setting.key() + "` |"));
    }

    private static MethodSpec method(String packageName, String type, String name) {
        return MethodSpec.of(MethodId.of(packageName, type, name), "io");
    }

    private void set(String... entries) {
        setFor("", entries);
    }

    private void setFor(String method, String... entries) {
        Map<String, String> settings = new HashMap<>();
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            settings.put("bobbin.method." + method + parts[0], parts[1]);
        }
        bobbin.reconfigure(settings);
    }

    private String fault(String... entries) {
        return messageOf(() -> set(entries));
    }

    private static String messageOf(Executable step) {
        return assertThrows(IllegalArgumentException.class, step).getMessage();
    }
}
