package dev.bobbin.pool;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Growth;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.Workload;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class PoolSpecTest {
    private static final int N = Runtime.getRuntime().availableProcessors();
    private static final int IO_MAX = Math.max(64, 2 * N + 1);

    private final PoolSpec db = PoolSpec.io("db").threads(4, 8);

    @Test
    void eachFactoryHasItsSizes() {
        assertSizes(PoolSpec.cpu("p"), N + 1, N + 1, 10_000);
        assertSizes(PoolSpec.io("p"), 2 * N + 1, IO_MAX, 10_000);
        assertSizes(PoolSpec.mixed("p"), N + 1, IO_MAX, 10_000);
        assertSizes(PoolSpec.virtual("p"), 0, 10_000, 10_000);
        assertSizes(PoolSpec.fixed("p", 7), 7, 7, 10_000);
        assertSizes(PoolSpec.single("p"), 1, 1, 10_000);
        assertSizes(PoolSpec.workStealing("p"), N, N, 10_000);
        assertSizes(PoolSpec.cached("p", 9), 0, 9, 0);
        assertThat(PoolSpec.workStealing("p").queueOrder()).isEqualTo(QueueOrder.WORK_STEALING);
        for (Workload workload : Workload.values()) {
            assertThat(PoolSpec.of("p", workload).workload()).isEqualTo(workload);
        }
    }

    @Test
    void showsItsDefaults() {
        assertThat(db.toString())
                .isEqualTo("PoolSpec{name=db, workload=IO, coreThreads=4, maxThreads=8, queueCapacity=10000,"
                        + " scheduleCapacity=1000000, queueOrder=FIFO, growth=EAGER, keepAlive=1m,"
                        + " coreThreadsTimeOut=false, prestart=false, policy=ABORT, blockTimeout=1m,"
                        + " traceCallers=false, queueAlarm=0, slowTaskAlarm=0s, stallAlarm=10s}");
    }

    @Test
    void oneSizeMovesTheOtherOnlyToFit() {
        assertThat(db.maxThreads(2)).isEqualTo(db.threads(2, 2));
        assertThat(db.maxThreads(6)).isEqualTo(db.threads(4, 6));
        assertThat(db.coreThreads(20)).isEqualTo(db.threads(20, 20));
        assertThat(db.coreThreads(0)).isEqualTo(db.threads(0, 8));
    }

    @Test
    void aWaitRatioSetsTheMaximum() {
        assertSizes(PoolSpec.io("p").waitRatio(9), 2 * N + 1, 10 * N, 10_000);
        assertSizes(PoolSpec.io("p").waitRatio(0), N, N, 10_000);
        assertThat(db.waitRatio(1e300).maxThreads()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void aNewWorkloadBringsItsSizesUnlessOthersWereChosen() {
        assertThat(PoolSpec.io("p").workload(Workload.VIRTUAL)).isEqualTo(PoolSpec.virtual("p"));
        assertThat(db.workload(Workload.MIXED)).isEqualTo(PoolSpec.mixed("db").threads(4, 8));
    }

    @Test
    void everySetterMakesADifferentCopyThatLaterSettersKeep() {
        FailureHandler onFailure = failure -> {};
        RejectionHandler onRejection = rejection -> {};
        List<UnaryOperator<PoolSpec>> setters = List.of(
                spec -> spec.workload(Workload.MIXED),
                spec -> spec.coreThreads(1),
                spec -> spec.maxThreads(9),
                spec -> spec.queueCapacity(2),
                spec -> spec.scheduleCapacity(3),
                spec -> spec.queueOrder(QueueOrder.PRIORITY),
                spec -> spec.growth(Growth.QUEUE_FIRST),
                spec -> spec.keepAlive(Duration.ofSeconds(4)),
                spec -> spec.coreThreadsTimeOut(true),
                spec -> spec.prestart(true),
                spec -> spec.policy(Policy.BLOCK),
                spec -> spec.blockTimeout(Duration.ofSeconds(5)),
                spec -> spec.traceCallers(true),
                spec -> spec.queueAlarm(6),
                spec -> spec.slowTaskAlarm(Duration.ofSeconds(7)),
                spec -> spec.stallAlarm(Duration.ofSeconds(8)),
                spec -> spec.threadFactory(Thread::new),
                spec -> spec.rejectionHandler(onRejection),
                spec -> spec.failureHandler(onFailure));
        Set<PoolSpec> seen = new HashSet<>(Set.of(db));
        for (UnaryOperator<PoolSpec> setter : setters) {
            PoolSpec changed = setter.apply(db);
            assertThat(seen.add(changed)).isTrue();
            assertThat(changed.policy(changed.policy())).isEqualTo(changed);
            assertThat(setter.apply(db).hashCode()).isEqualTo(changed.hashCode());
        }
        assertThat(db).isEqualTo(PoolSpec.io("db").threads(4, 8));
        assertThat(db.failureHandler()).isEmpty();
        assertThat(db.failureHandler(onFailure).failureHandler()).hasValue(onFailure);
    }

    @Test
    void aBadValueIsNamedWithWhatIsAllowed() {
        assertRejected(() -> db.threads(5, 4), "Pool \"db\": coreThreads is 5, but must be no more than maxThreads");
        assertRejected(() -> db.coreThreads(-1), "coreThreads is -1, but must be 0 or more");
        assertRejected(() -> db.maxThreads(-1), "maxThreads is -1, but must be 1 or more");
        assertRejected(() -> PoolSpec.fixed("db", 0), "maxThreads is 0, but must be 1 or more");
        assertRejected(() -> db.queueCapacity(-1), "queueCapacity is -1, but must be 0 or more");
        assertRejected(() -> db.scheduleCapacity(0), "scheduleCapacity is 0, but must be 1 or more");
        assertRejected(() -> db.queueAlarm(-1), "queueAlarm is -1");
        assertRejected(() -> db.waitRatio(Double.NaN), "waitRatio is NaN, but must be a finite number");
        assertRejected(() -> db.waitRatio(-0.5), "waitRatio is -0.5");
        assertRejected(() -> db.keepAlive(Duration.ofSeconds(-1)), "keepAlive is -1s, but must be zero or more");
        assertRejected(() -> db.blockTimeout(Duration.ofSeconds(Long.MIN_VALUE)), "blockTimeout is PT-");
        assertRejected(() -> db.policy(Policy.POOL_DEFAULT), "A pool takes ABORT, CALLER_RUNS");
    }

    @Test
    void aNameIsAnyOneLineOfText() {
        assertThat(PoolSpec.io("a \"$b\" */ é").name()).isEqualTo("a \"$b\" */ é");
        assertRejected(() -> PoolSpec.io(" "), "is blank");
        assertRejected(() -> PoolSpec.io("db "), "has space around it. Write \"db\".");
        assertRejected(() -> PoolSpec.io("d\nb"), "control character");
    }

    @Test
    void aBuiltInNameInCapitalsIsNotTakenForAnotherPool() {
        assertRejected(() -> PoolSpec.io("IO"), "Write \"io\".");
        assertRejected(() -> PoolSpec.cpu("Cpu"), "Write \"cpu\".");
    }

    @Test
    void aMaximumThatCouldNeverBeReachedIsRejectedWhicheverSetterComesLast() {
        PoolSpec unbounded = db.queueCapacity(Integer.MAX_VALUE);

        assertRejected(() -> unbounded.growth(Growth.QUEUE_FIRST), "never grow from coreThreads 4 to maxThreads 8");
        assertRejected(() -> db.growth(Growth.QUEUE_FIRST).queueCapacity(Integer.MAX_VALUE), "never grow");
        assertRejected(() -> unbounded.threads(4, 4).growth(Growth.QUEUE_FIRST).maxThreads(5), "never grow");
        assertThat(unbounded.threads(0, 1).growth(Growth.QUEUE_FIRST).growth()).isEqualTo(Growth.QUEUE_FIRST);
    }

    @Test
    void virtualThreadsCannotStealWork() {
        assertRejected(() -> PoolSpec.virtual("v").queueOrder(QueueOrder.WORK_STEALING), "Use FIFO or PRIORITY");
        assertRejected(() -> PoolSpec.workStealing("v").workload(Workload.VIRTUAL), "Use FIFO or PRIORITY");
    }

    private static void assertSizes(PoolSpec spec, int core, int max, int queue) {
        assertThat(List.of(spec.coreThreads(), spec.maxThreads(), spec.queueCapacity()))
                .isEqualTo(List.of(core, max, queue));
    }

    private static void assertRejected(Executable change, String message) {
        assertThat(assertThrows(IllegalArgumentException.class, change))
                .hasMessageThat()
                .contains(message);
    }
}
