package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.bobbin.Async;
import dev.bobbin.Durable;
import dev.bobbin.Policy;
import dev.bobbin.QueueOrder;
import dev.bobbin.pool.CircuitOpenException;
import dev.bobbin.pool.ContextPropagator;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What must hold on either database. */
@SuppressWarnings("try") // Some resources are only there to be closed.
abstract class DatabaseContract extends NodeFixture {
    static final Shop.Receipt RECEIPT = new Shop.Receipt(
            Long.MAX_VALUE,
            new BigDecimal("19.90"),
            ZonedDateTime.parse("2030-01-02T03:04:05.000000006+01:00[Europe/Paris]"),
            List.of("tea ☕"));

    @Test
    void aCallIsCommittedWhenItReturnsAndRunsOnAnotherNodeWithItsArguments() {
        TestNode sender = node();
        sender.shop().mail(null, RECEIPT, Map.of("'; --", List.of(RECEIPT)), 2, 0.1, Double.NaN);
        assertThat(database.count("true")).isEqualTo(1);
        sender.bobbin().close();
        assertThat(shop.seen).isEmpty();

        node().start();
        awaitEmpty();
        assertThat(shop.seen)
                .containsExactly(Arrays.asList(null, RECEIPT, Map.of("'; --", List.of(RECEIPT)), 2, "[0.1, NaN]"));
        assertThrows(RejectedExecutionException.class, () -> sender.shop().plain("late"));
    }

    @Test
    void concurrentSendersOfEqualCallsLoseNoneEvenIfInterrupted() throws InterruptedException {
        TestNode node = node().start();
        node().start();
        ExecutorService senders = Executors.newFixedThreadPool(8);
        AtomicInteger stillInterrupted = new AtomicInteger();
        for (int i = 0; i < 400; i++) {
            senders.execute(() -> {
                Thread.currentThread().interrupt();
                node.shop().plain("same");
                stillInterrupted.addAndGet(Thread.interrupted() ? 1 : 0);
            });
        }
        senders.shutdown();
        assertThat(senders.awaitTermination(90, TimeUnit.SECONDS)).isTrue();
        awaitEmpty();
        assertThat(shop.seen).hasSize(400);
        assertThat(stillInterrupted.get()).isEqualTo(400);
    }

    @Test
    void joinedCallsCommitOrRollBackWithTheirConnection() throws SQLException {
        TestNode node = node().start();
        try (Connection connection = database.connect();
                var unused = node.durable().join(connection)) {
            connection.setAutoCommit(false);
            node.shop().plain("rolled back");
            connection.rollback();
            node.shop().plain("committed");
            assertThat(database.count("true")).isEqualTo(0);
            connection.commit();
        }
        node.shop().plain("afterwards");
        awaitEmpty();
        assertThat(shop.seen).containsExactly("committed", "afterwards");
    }

    @Test
    void aTaskThatRunsOnTheJoiningThreadIsNotPartOfItsTransaction() throws SQLException {
        TestNode node = node(
                database.builder(),
                builder -> builder.pool(PoolSpec.single("full").queueCapacity(0).policy(Policy.CALLER_RUNS)));
        node.bobbin().pool("full").submit(() -> gate.await(90, TimeUnit.SECONDS));
        try (Connection connection = database.connect();
                var unused = node.durable().join(connection)) {
            connection.setAutoCommit(false);
            node.bobbin().pool("full").submit(() -> node.shop().plain("its own"));
            connection.rollback();
        }
        assertThat(database.count("true")).isEqualTo(1);
    }

    @Test
    void aCallThatRunsOutOfAttemptsIsReportedOnceAndKeptUntilRetriedOrDeleted() throws InterruptedException {
        IOException failure = new IOException("no\0route");
        failWith(failure);
        TestNode node = node().start();
        node.shop().retried("a");
        assertThat(failures.take()).isEqualTo(new Failure(Shop.POOL, "Shop.retried", failure));
        DeadCall dead = node.durable().dead(10).get(0);
        assertThat(shop.seen).hasSize(3);
        assertThat(dead.method()).isEqualTo("dev.bobbin.durable.Shop.retried");
        assertThat(dead.attempts()).isEqualTo(3);
        assertThat(dead.failure()).startsWith("java.io.IOException: no route");
        assertThat(node.durable().backlog()).isEqualTo(new Backlog(0, Duration.ZERO, 1));

        assertThat(node.durable().retry(" " + dead.id().toUpperCase(Locale.ROOT)))
                .isTrue();
        failures.take();
        assertThat(shop.seen).hasSize(6);
        assertThat(node.durable().delete(dead.id())).isTrue();
        assertThat(node.durable().delete(dead.id())).isFalse();
        assertThat(node.durable().retry(dead.id())).isFalse();
        assertThat(node.durable().dead(10)).isEmpty();
    }

    @Test
    void aFailureThatIsNotToBeRetriedIsDeadAtOnce() throws InterruptedException {
        failWith(new CancellationException("An IllegalStateException, and no sign of a shutdown."));
        TestNode node = node().start();
        node.shop().retried("a");
        failures.take();
        assertThat(node.durable().dead(1).get(0).attempts()).isEqualTo(1);
    }

    @Test
    void theCountOfAttemptsAndTheDelayOutlastARestart() throws InterruptedException {
        failWith(new IOException());
        TestNode first = node().start();
        first.shop().patient("a");
        awaitSeen(1);
        first.bobbin().close();

        TestNode second = node().start();
        second.shop().elsewhere("later");
        awaitSeen(2);
        assertThat(shop.seen).containsExactly("a", "later");
        database.execute("update bobbin_calls set execution_time = " + database.longAgo());
        failures.take();
        assertThat(shop.seen).containsExactly("a", "later", "a");
    }

    @Test
    void aPropagatorThatThrowsFailsTheAttemptAndLeavesNoClaimBehind() throws InterruptedException {
        ContextPropagator<String> broken = new ContextPropagator<>() {
            @Override
            public String capture() {
                throw new IllegalStateException("No context.");
            }

            @Override
            public Scope attach(String context) {
                return () -> {};
            }
        };
        node(database.builder(), builder -> builder.propagator(broken))
                .start()
                .shop()
                .retried("a");
        assertThat(failures.take().cause()).hasMessageThat().isEqualTo("No context.");
        assertThat(database.count("true")).isEqualTo(0);
    }

    @Test
    void recoverTakesThePlaceOfADeadCall() {
        failWith(new IOException("down"));
        TestNode node = node().start();
        node.shop().recovered("a", 7);
        awaitEmpty();
        assertThat(shop.seen).containsExactly("a", "a", "parked a 7 down").inOrder();
        assertThat(node.durable().dead(1)).isEmpty();
    }

    @Test
    void eachAttemptHasTheTimeoutToItself() throws InterruptedException {
        shop.behaviour = value -> gate.await();
        node().start().shop().hurried("a");
        assertThat(failures.take().cause()).isInstanceOf(TimeoutException.class);
        assertThat(shop.seen).hasSize(2);
    }

    @Test
    void returnedStagesAreWaitedForWithoutAThread() throws InterruptedException {
        TestNode node = node().start();
        IntStream.range(0, 10).forEach(i -> node.shop().staged());
        Await.until("all have started on two threads", () -> shop.stages.size() == 10);
        assertThat(database.count("true")).isEqualTo(10);
        shop.stages.forEach(stage -> stage.complete(null));
        awaitEmpty();
    }

    @Test
    void aLimitIsKeptPerKey() {
        shop.behaviour = value -> gate.await();
        TestNode node = node();
        Stream.of("a", "a", "a", "b").forEach(key -> node.shop().limited(1, key));
        node.start();
        awaitSeen(2);
        assertThat(shop.seen).containsExactly("a", "b");
        gate.countDown();
        awaitEmpty();
        assertThat(shop.seen).hasSize(4);
    }

    @Test
    void anOpenBreakerFailsAttemptsWithoutRunningThem() throws InterruptedException {
        failWith(new IOException());
        node().start().shop().guarded("a");
        assertThat(failures.take().cause()).isInstanceOf(CircuitOpenException.class);
        assertThat(shop.seen).hasSize(2);
    }

    @Test
    void aBusyPoolClaimsNoMoreThanItCanRunAndHoldsUpNoOtherPool() {
        shop.behaviour = value -> gate.await();
        TestNode node = node();
        IntStream.range(0, 10).forEach(i -> node.shop().plain("slow"));
        node.start().shop().elsewhere("quick");
        awaitSeen(3);
        assertThat(shop.seen).containsExactly("slow", "slow", "quick");
        assertThat(database.count("picked = true and task_name = 'v1/call/plain'"))
                .isEqualTo(2);
    }

    @Test
    void aPausedPoolLeavesItsCallsInTheDatabase() {
        TestNode node = node();
        node.bobbin().pool(Shop.POOL).pause();
        node.shop().plain("paused");
        node.start().shop().elsewhere("other");
        awaitSeen(1);
        assertThat(database.count("task_name = 'v1/call/plain' and version = 1"))
                .isEqualTo(1);
        node.bobbin().pool(Shop.POOL).resume();
        awaitEmpty();
    }

    @Test
    void aFullPoolCostsACallNeitherAnAttemptNorItsLifeWhateverThePolicy() {
        TestNode node = node(
                database.builder(),
                builder -> builder.pool(PoolSpec.single(Shop.POOL).queueCapacity(0)));
        node.bobbin().pool(Shop.POOL).submit(() -> gate.await(90, TimeUnit.SECONDS));
        node.start().shop().plain("a");
        Await.until(
                "it has been given back twice", () -> database.count("version >= 5 and consecutive_failures = 0") == 1);
        gate.countDown();
        awaitEmpty();
        assertThat(shop.seen).containsExactly("a");
    }

    @Test
    void aClosingNodeGivesBackWhatHasNotStartedAndWhatItHadToInterrupt() {
        shop.behaviour = value -> gate.await();
        TestNode node = node(database.builder(), builder -> builder.drainTimeout(Duration.ZERO))
                .start();
        node.shop().plain("running");
        node.shop().plain("running");
        awaitSeen(2);
        node.shop().retried("waiting");
        Await.until("all are claimed", () -> database.count("picked = true") == 3);
        node.bobbin().close();
        Await.until("all are free", () -> database.count("picked = false and consecutive_failures = 0") == 3);
        assertThat(shop.seen).hasSize(2);
        failures.clear();
    }

    @Test
    void aClaimHasHeartbeatsWhileItWaitsForAThread() {
        TestNode node = node(
                database.builder().failoverAfter(Duration.ofSeconds(3)),
                builder -> builder.pool(PoolSpec.single(Shop.POOL)));
        node.bobbin().pool(Shop.POOL).submit(() -> gate.await(90, TimeUnit.SECONDS));
        node.start().shop().plain("waiting");
        Await.until("it is claimed", () -> database.count("picked = true") == 1);
        database.execute("update bobbin_calls set last_heartbeat = " + database.longAgo());
        Await.until("it has had a heartbeat", () -> database.count("last_heartbeat > " + database.longAgo()) == 1);
        assertThat(shop.seen).isEmpty();
    }

    @Test
    void unknownMethodsAndNewerFormatsAreLeftAloneHoweverOldAndRaiseAlarms() throws InterruptedException {
        TestNode node = node(database.builder().failoverAfter(Duration.ofSeconds(1)), builder -> {});
        database.insert("v1/call/com.acme.Gone.run", "gone", "{}");
        database.insert("v2/call/plain", "newer", "?");
        database.insert("v2/call/plain", "newer and claimed", "?");
        database.insert("v1/call/plain", "orphan", "{\"arguments\":{\"value\":\"orphan\"}}");
        database.execute("update bobbin_calls set picked = true, last_heartbeat = " + database.longAgo()
                + " where task_instance in ('newer and claimed', 'orphan')");
        node.start();
        assertThat(Stream.of(alarms.take(), alarms.take())
                        .map(alarm -> alarm.tasks().get(0))
                        .toList())
                .containsExactly("com.acme.Gone.run", "v2/call/plain");
        Await.until("the dead node's call has been taken over and run", () -> database.count("true") == 3);
        assertThat(shop.seen).contains("orphan");
        assertThat(database.count("version = 1")).isEqualTo(3);
        assertThat(node.durable().backlog().age()).isGreaterThan(Duration.ofDays(365));

        assertThat(node.durable().deleteWaiting("com.acme.Gone.run")).isEqualTo(1);
        assertThat(alarms.take().recovered()).isTrue();
    }

    @Test
    void aCallThatNoLongerFitsIsDeadWithoutItsArgumentsBeingShown() throws InterruptedException {
        TestNode node = node();
        List<String> misfits = List.of(
                "{\"arguments\":{\"text\":\"secret\"}}",
                "{\"arguments\":{\"value\":\"secret\",\"more\":1}}",
                "{\"arguments\":{\"value\":{\"secret\":1}}}",
                "{\"arguments\":{}}",
                "secret");
        misfits.forEach(data -> database.insert("v1/call/plain", Format.newId(), data));
        node.start();
        for (int i = 0; i < misfits.size(); i++) {
            assertThat(failures.take().cause()).isInstanceOf(DurableCallException.class);
        }
        assertThat(node.durable().dead(10)).hasSize(misfits.size());
        assertThat(node.durable().dead(10).toString()).doesNotContain("secret");
        assertThat(shop.seen).isEmpty();
    }

    @Test
    void aJobWhoseTicksWereAllMissedRunsOnceAndAFailureDoesNotEndIt() throws InterruptedException {
        failWith(new IOException());
        List<TestNode> nodes = List.of(node(), node());
        database.insert("v1/job/sweep", "v1/job/sweep", "{\"timing\":\"fixedRate PT876000H\",\"arguments\":{}}");
        nodes.forEach(node -> startRareJob(node.start()));
        assertThat(failures.take().task()).isEqualTo("Shop.sweep");
        nodes.forEach(node -> node.bobbin().close());
        assertThat(shop.seen).containsExactly("sweep");
        assertThat(database.count("picked = false and version = 3")).isEqualTo(1);
        assertThat(nodes.get(0).durable().backlog()).isEqualTo(new Backlog(0, Duration.ZERO, 0));
    }

    @Test
    void aJobFollowsItsSettings() {
        TestNode node = node().start();
        ShopSchedule.create(shop, node.bobbin()).start();
        awaitSeen(1);
        node.bobbin().reconfigure(Map.of("bobbin.method.Shop.sweep.fixed-rate", "5ms"));
        awaitSeen(4);
    }

    @Test
    void aSnapshotListsAJobWithItsRunOnThisNode() {
        Bobbin bobbin = node().start().bobbin();
        ShopSchedule schedule = ShopSchedule.create(shop, bobbin);
        schedule.start();
        Await.until("it has run", () -> bobbin.snapshot().jobs().get(0).lastRun() != null);

        assertThat(bobbin.snapshot().jobs().get(0).durable()).isTrue();
        assertThat(bobbin.runJob(bobbin.snapshot().jobs().get(0).id())).isFalse();
        schedule.close();
        assertThat(bobbin.snapshot().jobs()).isEmpty();
    }

    @Test
    void aHigherPriorityStartsFirst() {
        TestNode node = node(
                database.builder(),
                builder -> builder.pool(PoolSpec.single("ranked").queueOrder(QueueOrder.PRIORITY)));
        Ranked ranked = new Ranked();
        DatabaseContract_RankedAsync facade = DatabaseContract_RankedAsync.create(ranked, node.bobbin());
        node.bobbin().pool("ranked").submit(() -> gate.await(90, TimeUnit.SECONDS));
        Await.until(
                "the thread is taken",
                () -> node.bobbin().pool("ranked").stats().queued() == 0);
        node.start();
        facade.low();
        facade.high();
        Await.until(
                "both wait in the pool",
                () -> node.bobbin().pool("ranked").stats().queued() == 2);
        gate.countDown();
        awaitEmpty();
        assertThat(ranked.order).containsExactly("high", "low").inOrder();
    }

    static class Ranked {
        final Queue<String> order = new ConcurrentLinkedQueue<>();

        @Async(pool = "ranked")
        @Durable
        void low() {
            order.add("low");
        }

        @Async(pool = "ranked", priority = 5)
        @Durable
        void high() {
            order.add("high");
        }
    }

    @Test
    void withoutCreateTablesTheShippedFileMakesThem() {
        DurableCalls.Builder builder = database.builder().createTables(false);
        Dialect dialect = database.isSqlite() ? Dialect.SQLITE : Dialect.POSTGRESQL;
        assertThat(assertThrows(IllegalStateException.class, builder::build))
                .hasMessageThat()
                .contains(dialect.ddlResource());
        dialect.ddl().forEach(database::execute);
        node(builder, more -> {}).start().shop().plain("a");
        awaitSeen(1);
    }

    @Test
    void aFailedWriteThrowsToTheSenderWithoutQuotingItsArguments() {
        TestNode node = node();
        database.execute("alter table bobbin_calls rename to moved");
        StringWriter trace = new StringWriter();
        assertThrows(DurableCallException.class, () -> node.shop().plain("secret"))
                .printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContainMatch("secret|736563726574");
        database.execute("alter table moved rename to bobbin_calls");
        node.shop().plain("a");
        assertThat(database.count("true")).isEqualTo(1);
    }
}
