package dev.bobbin.runtime.settings;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Policy;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings as they reach real pools, through the builder and through {@code reconfigure}. */
class LiveSettingsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void theBuildersSettingsWinOverEveryDefinitionWhicheverComesFirst() {
        Bobbin bobbin = rig.build(rig.builder()
                .settings(Map.of("bobbin.pool.dbRead.maxThreads", "1", "server.port", "80"))
                .settings(Map.of("bobbin.pool.db-read.queue-capacity", "0", "bobbin.pool.io.policy", "block"))
                .define(PoolSpec.fixed("db-read", 9))
                .pool(PoolSpec.fixed("db-read", 5)));
        ThreadPool db = bobbin.pool("db-read");

        rig.occupy(db);

        assertThrows(RejectedExecutionException.class, () -> db.execute(() -> {}));
        assertThat(db.spec()).isEqualTo(PoolSpec.single("db-read").queueCapacity(0));
        assertThat(bobbin.pool("io").spec().policy()).isEqualTo(Policy.BLOCK);
    }

    @Test
    void aMistakeFailsTheBuild() {
        Bobbin.Builder builder = rig.builder().settings(Map.of("bobbin.pool.oi.max-threads", "2"));

        assertThat(assertThrows(IllegalArgumentException.class, builder::build))
                .hasMessageThat()
                .contains("Did you mean \"bobbin.pool.io.max-threads\"?");
    }

    @Test
    void aHigherMaximumStartsTheBacklogAtOnce() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("db"));
        Hold hold = rig.occupy(bobbin.pool("db"));
        bobbin.pool("db").execute(hold);
        bobbin.pool("db").execute(hold);

        bobbin.reconfigure(Map.of("bobbin.pool.db.max-threads", "3"));

        hold.awaitEntered(3);
        assertThat(bobbin.pool("db").stats().threads()).isEqualTo(3);
    }

    @Test
    void aNewPolicyAppliesToTheNextCall() {
        Bobbin bobbin = rig.bobbin(PoolSpec.cached("db", 1));
        rig.occupy(bobbin.pool("db"));

        bobbin.reconfigure(Map.of("BOBBIN_POOL_DB_POLICY", " callerRuns "));

        assertThat(resultOf(bobbin.pool("db").submit(Thread::currentThread))).isSameInstanceAs(Thread.currentThread());
    }

    @ParameterizedTest
    @CsvSource({
        "bobbin.pool.db.max-treads, 2, bobbin.pool.db.max-threads",
        "bobbin.pool.db.max-threads, two, is not a whole number",
        "bobbin.pool.mail.max-threads, 2, there is no pool",
        "bobbin.pool.db.queue-order, priority, cannot change its queueOrder",
        "bobbin.shutdown-hook, false, read at start only",
        "bobbin.pool.db.workload, virtual, cannot change its workload"
    })
    void oneMistakeChangesNoPool(String key, String value, String message) {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("db"));
        List<PoolSpec> before = specs(bobbin);
        Map<String, String> settings = Map.of(
                "bobbin.pool.cpu.queue-capacity",
                "1",
                "bobbin.pool.sms.workload",
                "io",
                "bobbin.pool.db.policy",
                "block",
                key,
                value);

        assertThat(assertThrows(IllegalArgumentException.class, () -> bobbin.reconfigure(settings)))
                .hasMessageThat()
                .contains(message);
        assertThat(specs(bobbin)).isEqualTo(before);
    }

    @Test
    void aWorkloadDefinesAPoolAtStartAndWhileRunning() throws Exception {
        Bobbin bobbin =
                rig.build(rig.builder().settings(Map.of("bobbin.pool.mail.workload", "cpu", "bobbin.jmx", "defining")));

        bobbin.reconfigure(Map.of("bobbin.pool.sms.workload", "io", "bobbin.pool.sms.max-threads", "1"));

        assertThat(bobbin.pool("mail").spec()).isEqualTo(PoolSpec.cpu("mail"));
        assertThat(resultOf(
                        bobbin.pool("sms").submit(() -> Thread.currentThread().getName())))
                .startsWith("bobbin-sms-");
        ObjectName bean = new ObjectName("dev.bobbin:type=ThreadPool,bobbin=defining,name=sms");
        assertThat(ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "MaxThreads"))
                .isEqualTo(1);
        bobbin.close();
        assertThat(bobbin.pool("sms").isTerminated()).isTrue();
        assertThat(ManagementFactory.getPlatformMBeanServer().isRegistered(bean))
                .isFalse();
    }

    @Test
    @EnabledForJreRange(maxVersion = 20)
    void aPoolThatThisJvmCannotRunChangesNothing() {
        Bobbin bobbin = rig.bobbin();
        List<PoolSpec> before = specs(bobbin);

        assertThrows(
                IllegalArgumentException.class,
                () -> bobbin.reconfigure(
                        Map.of("bobbin.pool.v.workload", "virtual", "bobbin.pool.io.policy", "block")));

        assertThat(specs(bobbin)).isEqualTo(before);
    }

    @Test
    void theSettingsOfStartUpCanBeSentAgain() {
        Map<String, String> settings = Map.of(
                "bobbin.pool.io.queue-order", "priority",
                "bobbin.pool.io.workload", "mixed",
                "bobbin.pool.cpu.wait-ratio", "1");
        Bobbin bobbin = rig.build(rig.builder().settings(settings));
        List<PoolSpec> before = specs(bobbin);

        bobbin.reconfigure(settings);

        assertThat(specs(bobbin)).isEqualTo(before);
    }

    @Test
    void changesFromTwoThreadsDoNotUndoEachOther() {
        Bobbin bobbin = rig.bobbin(PoolSpec.single("db"));

        List<CompletableFuture<?>> writers = List.of(
                bobbin.pool("io").submit(() -> countUp(bobbin, "bobbin.pool.db.queue-capacity")),
                bobbin.pool("io").submit(() -> countUp(bobbin, "bobbin.pool.db.schedule-capacity")));
        writers.forEach(CompletableFuture::join);

        assertThat(bobbin.pool("db").spec())
                .isEqualTo(PoolSpec.single("db").queueCapacity(300).scheduleCapacity(300));
    }

    private static void countUp(Bobbin bobbin, String key) {
        IntStream.rangeClosed(1, 300).forEach(n -> bobbin.reconfigure(Map.of(key, Integer.toString(n))));
    }

    private static List<PoolSpec> specs(Bobbin bobbin) {
        return bobbin.pools().stream().map(ThreadPool::spec).toList();
    }
}
