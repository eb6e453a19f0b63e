package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import dev.bobbin.pool.PoolSpec;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One map of settings: its keys, its values, and how they combine. */
class SettingsTest {
    private static final PoolSpec DB = PoolSpec.io("db").threads(4, 8);
    private static final PoolSpec DB_READ = PoolSpec.io("db-read").threads(4, 8);
    private static final List<PoolSpec> POOLS = List.of(DB, DB_READ);

    @Test
    void setsEveryPlainValueInAnyOrderOfKeys() {
        List<String> entries = Arrays.asList(
                "workload=mixed",
                "core-threads=20",
                "max-threads=20",
                "queue-capacity=unbounded",
                "schedule-capacity=5_000",
                "queue-order=priority",
                "growth=queueFirst",
                "keep-alive=5s",
                "core-threads-time-out=true",
                "prestart=YES",
                "policy=caller-runs",
                "block-timeout=PT2S",
                "trace-callers=on",
                "queue-alarm=100",
                "slow-task-alarm=1m",
                "stall-alarm=off");
        PoolSpec expected = PoolSpec.mixed("db")
                .threads(20, 20)
                .queueCapacity(Integer.MAX_VALUE)
                .scheduleCapacity(5_000)
                .queueOrder(QueueOrder.PRIORITY)
                .growth(Growth.QUEUE_FIRST)
                .keepAlive(Duration.ofSeconds(5))
                .coreThreadsTimeOut(true)
                .prestart(true)
                .policy(Policy.CALLER_RUNS)
                .blockTimeout(Duration.ofSeconds(2))
                .traceCallers(true)
                .queueAlarm(100)
                .slowTaskAlarm(Duration.ofMinutes(1))
                .stallAlarm(Duration.ZERO);
        Random random = new Random(1);
        for (int i = 0; i < 20; i++) {
            Collections.shuffle(entries, random);
            assertThat(change(DB, entries.toArray(String[]::new))).isEqualTo(expected);
        }
    }

    @Test
    void everySetterOfAPlainValueIsASetting() {
        List<String> setters = new ArrayList<>();
        for (Method method : PoolSpec.class.getMethods()) {
            if (method.getReturnType() == PoolSpec.class
                    && !Modifier.isStatic(method.getModifiers())
                    && method.getParameterCount() == 1
                    && !method.getParameterTypes()[0].isInterface()) {
                setters.add(method.getName().replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT));
            }
        }
        assertThat(SettingName.keys(PoolSetting.values())).containsExactlyElementsIn(setters);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bobbin.pool.db-read.max-threads",
                "bobbin.pool.dbRead.maxThreads",
                "bobbin.pool.db_read.max_threads",
                "bobbin.pool.db.read.max.threads",
                "Bobbin.Pool.DB-READ.MAXTHREADS",
                "BOBBIN_POOL_DB_READ_MAX_THREADS",
                "bobbin-pool-db-read-max-threads",
                "bobbinPoolDbReadMaxThreads",
                "\uFEFFbobbin.pool.db-read.max-threads",
                "\u00EF\u00BB\u00BFbobbin.pool.db-read.max-threads",
                " bobbin.pool.db-read.max-threads "
            })
    void readsAKeyInAnyStyle(String key) {
        assertThat(apply(POOLS, Map.of(key, " 16\t")))
                .containsExactly(DB, DB_READ.maxThreads(16))
                .inOrder();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CALLER_RUNS", "caller-runs", "callerRuns", " Caller Runs "})
    void readsAnEnumInAnyStyle(String value) {
        assertThat(change(DB, "policy=" + value).policy()).isEqualTo(Policy.CALLER_RUNS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"16\"", " '16' ", "\" 16 \"", "16\u00a0"})
    void quotesAndPastedSpacesAroundAValueDoNotMatter(String value) {
        assertThat(change(DB, "max-threads=" + value)).isEqualTo(DB.maxThreads(16));
    }

    @ParameterizedTest
    @ValueSource(strings = {"server.port", "pool.db.max-threads", "bobbins.policy", "bobbin-app.policy", "bobbin", ""})
    void ignoresOtherKeys(String key) {
        assertThat(apply(POOLS, Map.of(key, "x"))).isEqualTo(POOLS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"policy", "max", "a.b", "$x \"y\"", "größe", "İzmir", "-", "_tmp_", "pool"})
    void findsAPoolWhateverItsName(String name) {
        PoolSpec pool = PoolSpec.fixed(name, 2);

        assertThat(apply(List.of(DB, pool), Map.of("bobbin.pool." + name + ".max-threads", "3")))
                .containsExactly(DB, pool.maxThreads(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "false", "FALSE", "No", "none", "never", "disabled", "0"})
    void everyWayOfSayingOffTurnsOffAnAlarmOrAFlag(String off) {
        PoolSpec on = DB.queueAlarm(5).slowTaskAlarm(Duration.ofSeconds(1)).prestart(true);

        assertThat(change(on, "queue-alarm=" + off, "slow-task-alarm=" + off, "stall-alarm=" + off, "prestart=" + off))
                .isEqualTo(DB.stallAlarm(Duration.ZERO));
    }

    @Test
    void aSlipInAVeryLongPoolNameIsAPlainError() {
        String name = "db".repeat(100_000);

        assertThat(fault(List.of(PoolSpec.io(name)), Map.of("bobbin.pool." + name + "x.policy", "abort")))
                .contains("there is no pool");
    }

    @Test
    void poolsWhoseNamesDifferOnlyInStyleNeedTheExactName() {
        PoolSpec twin = PoolSpec.single("dbRead");
        List<PoolSpec> twins = List.of(DB_READ, twin);

        assertThat(apply(twins, Map.of("bobbin.pool.dbRead.prestart", "true")))
                .containsExactly(DB_READ, twin.prestart(true));
        assertThat(fault(twins, Map.of("bobbin.pool.db_read.prestart", "true")))
                .contains("it could mean any of the pools \"db-read\", \"dbRead\"");
    }

    @Test
    void oneSizeMovesTheOtherToFit() {
        assertThat(change(DB, "max-threads=2")).isEqualTo(DB.threads(2, 2));
        assertThat(change(DB, "core-threads=12")).isEqualTo(DB.threads(12, 12));
        assertThat(change(DB, "wait-ratio=2.5")).isEqualTo(DB.waitRatio(2.5));
        assertThat(change(DB, "wait-ratio=0", "core-threads=5000")).isEqualTo(DB.threads(5000, 5000));
    }

    @Test
    void onlyTheResultHasToBeValid() {
        PoolSpec jdkStyle = DB.threads(4, 4).queueCapacity(Integer.MAX_VALUE).growth(Growth.QUEUE_FIRST);

        assertThat(change(jdkStyle, "max-threads=9", "core-threads=9")).isEqualTo(jdkStyle.threads(9, 9));
        assertThat(change(jdkStyle, "max-threads=9", "queue-capacity=1"))
                .isEqualTo(jdkStyle.queueCapacity(1).maxThreads(9));
        assertThat(change(PoolSpec.workStealing("db"), "workload=virtual", "queue-order=fifo")
                        .workload())
                .isEqualTo(Workload.VIRTUAL);
    }

    @Test
    void keepsWhatItWasNotToldToChange() {
        PoolSpec spec =
                DB.queueOrder(QueueOrder.PRIORITY).growth(Growth.QUEUE_FIRST).failureHandler(failure -> {});

        assertThat(change(spec, "prestart=true")).isEqualTo(spec.prestart(true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bobbin.pool.db.max-treads            | bobbin.pool.db.max-threads
            bobbin.pool.db-read.keepalve         | bobbin.pool.db-read.keep-alive
            bobbin.pool.db.max                   | bobbin.pool.db.max-threads
            bobbin.pool.db.queue-size            | bobbin.pool.db.queue-capacity
            bobbin.pool.db.corePoolSize          | bobbin.pool.db.core-threads
            bobbin.pool.db.rejection-policy      | bobbin.pool.db.policy
            bobbin.pool.db-raed.max-threads      | bobbin.pool.db-read.max-threads
            bobbin.pool.bd.max-treads            | bobbin.pool.db.max-threads
            bobbin.pools.db.max-threads          | bobbin.pool.db.max-threads
            bobbin.pol.db.max-threads            | bobbin.pool.db.max-threads
            bobbin.db.max-threads                | bobbin.pool.db.max-threads
            """)
    void namesAMisspeltKeyWithTheNearestValidOne(String key, String nearest) {
        String message = fault(POOLS, Map.of(key, "1"));

        assertThat(message).startsWith("Setting \"" + key + "\": there is no ");
        assertThat(message).contains("Did you mean \"" + nearest + "\"?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bobbin.pool", "bobbin.pool.", "bobbin.pool.db", "bobbin.pool.db.colour"})
    void listsTheSettingsForAKeyThatIsFarOff(String key) {
        assertThat(fault(POOLS, Map.of(key, "1"))).contains("the settings are block-timeout, core-threads,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bobbin.", "bobbin.version", "bobbin.job.Reports.refresh.cron"})
    void listsTheKindsOfKeyForOneOfNoKind(String key) {
        assertThat(fault(POOLS, Map.of(key, "1")))
                .contains("bobbin.method.<Type>.<method>.<setting>, or bobbin. and one of console.allow-changes,");
    }

    @Test
    void listsThePoolsForAnUnknownOne() {
        assertThat(fault(POOLS, Map.of("bobbin.pool.mailer.policy", "abort")))
                .endsWith(
                        "there is no pool \"mailer\". The pools are \"db\", \"db-read\"; giving another a workload defines it.");
        assertThat(fault(POOLS, Map.of("bobbin.pool.policy", "abort"))).contains("there is no pool \"\".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max-threads    | many         | "many" is not a whole number up to 2147483647, or "unbounded".
            max-threads    | ''           | "" is not a whole number
            max-threads    | 0            | maxThreads is 0, but must be 1 or more.
            core-threads   | 1.5          | "1.5" is not a whole number
            queue-capacity | 9999999999   | "9999999999" is not a whole number
            queue-capacity | -1           | queueCapacity is -1, but must be 0 or more
            wait-ratio     | NaN          | "NaN" is not a number
            wait-ratio     | 1e999999999  | waitRatio is Infinity
            keep-alive     | 60           | "60" is not a duration: a number has no unit
            prestart       | ture         | "ture" is not true or false. Did you mean "true"?
            policy         | caller-run   | DISCARD_OLDEST, NEW_THREAD. Did you mean "CALLER_RUNS"?
            policy         | pool-default | "pool-default" is not one of ABORT, CALLER_RUNS,
            """)
    void namesABadValueAndItsKey(String setting, String value, String problem) {
        String message = fault(POOLS, Map.of("bobbin.pool.db." + setting, value));

        assertThat(message).startsWith("Setting \"bobbin.pool.db." + setting + "\": ");
        assertThat(message).contains(problem);
    }

    @Test
    void aNullValueIsABadValue() {
        assertThat(fault(POOLS, Collections.singletonMap("bobbin.pool.db.policy", null)))
                .contains("is not one of");
    }

    @Test
    void namesTheKeysOfValuesThatDoNotGoTogether() {
        assertThat(fault(POOLS, settings("core-threads=9", "max-threads=3")))
                .isEqualTo("Setting \"bobbin.pool.db.max-threads\", Setting \"bobbin.pool.db.core-threads\":"
                        + " Pool \"db\": coreThreads is 9, but must be no more than maxThreads, which is 3.");
        assertThat(fault(POOLS, settings("wait-ratio=9", "max-threads=3"))).contains("Give only one");
        assertThat(fault(POOLS, settings("growth=queue-first", "queue-capacity=unbounded")))
                .contains("never grow");
    }

    @Test
    void twoSpellingsOfOneKeyMustAgree() {
        assertThat(change(DB, "keep-alive=2m", "keepAlive=120s")).isEqualTo(DB.keepAlive(Duration.ofMinutes(2)));
        assertThat(fault(POOLS, settings("keep-alive=2m", "keepAlive=3m")))
                .isEqualTo(fault(POOLS, settings("keepAlive=3m", "keep-alive=2m")));
    }

    @Test
    void namesEveryFaultAtOnce() {
        String message = fault(POOLS, settings("max-threads=x", "polcy=abort", "prestart=true"));

        assertThat(message).startsWith("2 settings are wrong, so none was applied:");
        assertThat(message.lines().count()).isEqualTo(3);
    }

    @Test
    void aHugeKeyGetsAShortMessageOnOneLine() {
        String message = fault(POOLS, Map.of("bobbin.pool.\n" + "x".repeat(100_000), "1"));

        assertThat(message.length()).isLessThan(1_000);
        assertThat(message).doesNotContain("\n");
    }

    private static List<PoolSpec> apply(List<PoolSpec> pools, Map<String, String> settings) {
        return Settings.declared(pools, List.of(), Duration.ZERO, true, "", false)
                .whileRunning(pools, settings)
                .pools();
    }

    private static PoolSpec change(PoolSpec db, String... entries) {
        return apply(List.of(db), settings(entries)).get(0);
    }

    private static Map<String, String> settings(String... entries) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String entry : entries) {
            String[] parts = entry.split("=", 2);
            settings.put("bobbin.pool.db." + parts[0], parts[1]);
        }
        return settings;
    }

    private static String fault(List<PoolSpec> pools, Map<String, String> settings) {
        return assertThrows(IllegalArgumentException.class, () -> apply(pools, settings))
                .getMessage();
    }
}
