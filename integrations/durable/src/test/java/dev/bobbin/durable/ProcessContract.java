package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold between real processes, on either database. */
@Tag("slow")
@SuppressWarnings("try") // Some resources are only there to be closed.
abstract class ProcessContract {
    /** For the tests in which a node is to be taken for dead. */
    static final String SOON = "1";

    /** For those in which none may be, however busy the machine is. */
    static final String NEVER = "600";

    @TempDir
    Path folder;

    TestDatabase database;
    DurableCalls durable;
    NodeProgram_ServiceAsync service;
    private Bobbin bobbin;
    private final List<Child> children = new ArrayList<>();

    abstract TestDatabase newDatabase();

    @BeforeEach
    void openASenderThatRunsNothing() {
        database = newDatabase();
        durable = database.builder().build();
        bobbin = Bobbin.builder()
                .pool(PoolSpec.single(NodeProgram.WORK))
                .customize(durable)
                .build();
        service = NodeProgram_ServiceAsync.create(new NodeProgram.Service(), bobbin);
    }

    @AfterEach
    void endEverything() {
        children.forEach(Child::close);
        bobbin.close();
        database.close();
    }

    Child node(String... commands) throws IOException {
        return nodeAfter("", commands);
    }

    Child nodeAfter(String prelude, String... commands) throws IOException {
        Child child = new Child(database, folder, prelude, commands);
        children.add(child);
        return child;
    }

    List<String> allSaid(String word) {
        return children.stream().flatMap(child -> child.said(word).stream()).toList();
    }

    void assertEverySentCallRuns() {
        Await.until("the backlog is empty", () -> database.count("true") == 0);
        children.forEach(Child::close);
        Set<String> lost = new HashSet<>(allSaid("sent"));
        assertThat(lost).isNotEmpty();
        lost.removeAll(new HashSet<>(allSaid("ran")));
        assertThat(lost).isEmpty();
        assertThat(durable.dead(1)).isEmpty();
    }

    private void sendTogether(int calls) throws SQLException {
        try (Connection connection = database.connect();
                var unused = durable.join(connection)) {
            connection.setAutoCommit(false);
            IntStream.range(0, calls).forEach(i -> service.work("call-" + i));
            connection.commit();
        }
    }

    @Test
    void noAcknowledgedCallIsLostWhenSendersAndWorkersAreKilledAtRandom() throws IOException {
        Random random = new Random();
        for (int round = 0; round < 3; round++) {
            Child sender = node(SOON, "flood " + round);
            Child worker = node(SOON, "start");
            worker.await("ran", 1 + random.nextInt(100)).close();
            sender.await("sent", sender.said("sent").size() + 1 + random.nextInt(100))
                    .close();
        }
        node(SOON, "start");
        assertEverySentCallRuns();
    }

    @Test
    void threeHealthyNodesShareABacklogAndRunNoCallTwiceAndAJobOncePerTick() throws Exception {
        List<Child> nodes =
                List.of(node(NEVER, "start", "job"), node(NEVER, "start", "job"), node(NEVER, "start", "job"));
        nodes.forEach(node -> node.await("ready", 1));
        int sent = 0;
        while (nodes.stream().anyMatch(node -> node.said("ran").isEmpty())) {
            sendTogether(3000);
            sent += 3000;
            Await.until("the backlog is empty", () -> durable.backlog().size() == 0);
        }
        Await.until("there have been four ticks", () -> allSaid("tick").size() >= 4);
        nodes.forEach(Child::close);

        Map<String, Long> runs =
                allSaid("ran").stream().collect(Collectors.groupingBy(id -> id, Collectors.counting()));
        assertThat(runs).hasSize(3000);
        assertThat(Set.copyOf(runs.values())).containsExactly(sent / 3000L);
        assertThat(allSaid("tick")).containsNoDuplicates();
    }

    @Test
    void aFrozenNodeLosesItsCallAndCannotSpoilItWhenItWakes() throws IOException {
        Child frozen = node(SOON, "start", "hold one").await("holding", 1);
        freezeOutsideAWrite(frozen);
        Child heir = node(SOON, "start").await("holding", 1);
        assertThat(heir.said("holding")).contains("one");

        // Keeps the heir's claim as it is, so that only the thawed node could change the row.
        heir.close();
        database.execute("update bobbin_calls set picked = true, last_heartbeat = " + database.farAhead());
        frozen.signal("CONT");
        frozen.tell("release");
        frozen.tell("close");
        frozen.await("closed", 1);
        assertThat(database.count("consecutive_failures = 0")).isEqualTo(1);
    }

    /** On PostgreSQL any moment will do. */
    void freezeOutsideAWrite(Child node) {
        node.signal("STOP");
    }

    @Test
    void aCallThatHaltsItsJvmBecomesDeadAndTheCallsBesideItRun() throws Exception {
        service.halt();
        sendTogether(20);
        while (durable.backlog().size() > 0) {
            Child node = node(SOON, "start");
            Await.until(
                    "the node has halted or finished",
                    () -> !node.isAlive() || durable.backlog().size() == 0);
        }
        Await.until(
                "all is said",
                () -> !allSaid("failed").isEmpty() && Set.copyOf(allSaid("ran")).size() == 20);

        assertThat(allSaid("halting").size()).isAtMost(5);
        assertThat(allSaid("failed")).containsExactly("NodeProgram.Service.halt");
        assertThat(durable.dead(10)).hasSize(1);
        assertThat(durable.dead(1).get(0).failure()).contains("lost its node 5 times");
    }

    @Test
    void aRollingDeployLosesNeitherANewMethodsCallsNorThoseOfAChangedParameter() throws IOException {
        NodeProgram_NewReleaseAsync sender = NodeProgram_NewReleaseAsync.create(new NodeProgram.NewRelease(), bobbin);
        sender.remind(7);
        sender.invoice(7);
        Child old = node(NEVER, "old", "start").await("failed", 1);
        old.tell("close");
        old.await("closed", 1);
        assertThat(database.count("version = 1")).isEqualTo(1);

        Child fresh = node(NEVER, "new", "start").await("reminded", 1);
        assertThat(durable.retry(durable.dead(1).get(0).id())).isTrue();
        assertThat(fresh.await("invoiced", 1).said("invoiced")).containsExactly("7");
        assertThat(old.said("invoiced")).isEmpty();
    }

    @Test
    void aNodeWithAHeapOf32MegabytesWorksOnABacklogOfAMillionCalls() throws IOException {
        database.execute("with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < 1000000)"
                + " insert into bobbin_calls (task_name, task_instance, task_data, execution_time, picked, version)"
                + " select 'v1/call/quick', cast(n + 1000000 as text), "
                + database.bytes("'{\"arguments\":{\"number\":' || n || '}}'") + ", " + database.longAgo()
                + ", false, 1 from numbers");
        Child node = node(NEVER, "backlog", "start").await("passed", 6);
        node.tell("close");
        node.await("closed", 1);
        assertThat(node.said("backlog")).containsExactly("1000000");
        assertThat(database.count("picked = true")).isEqualTo(0);
    }

    @Test
    void sigtermGivesBackWhatHasNotStartedAndRecordsWhatHasRun() throws Exception {
        sendTogether(3000);
        Child node = node(NEVER, "start").await("ran", 200);
        node.signal("TERM");
        Await.until("the node has exited", () -> !node.isAlive());
        assertThat(database.count("picked = true")).isEqualTo(0);
        assertThat(database.count("true")).isEqualTo(3000 - node.said("ran").size());
    }
}
