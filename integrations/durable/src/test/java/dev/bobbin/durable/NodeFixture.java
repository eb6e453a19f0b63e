package dev.bobbin.durable;

import static com.google.common.truth.Truth.assertThat;

import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.Failure;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.runtime.Bobbin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty database for each test, and nodes on it. Each node is a Bobbin of its own in this JVM. */
abstract class NodeFixture {
    @TempDir
    Path folder;

    TestDatabase database;
    final Shop shop = new Shop();
    final BlockingQueue<Failure> failures = new LinkedBlockingQueue<>();
    final BlockingQueue<Alarm> alarms = new LinkedBlockingQueue<>();
    final CountDownLatch gate = new CountDownLatch(1);
    private final List<Bobbin> bobbins = new ArrayList<>();

    record TestNode(DurableCalls durable, Bobbin bobbin, ShopAsync shop) {
        TestNode start() {
            durable.start();
            return this;
        }
    }

    abstract TestDatabase newDatabase();

    @BeforeEach
    void open() {
        database = newDatabase();
    }

    @AfterEach
    void close() {
        gate.countDown();
        bobbins.forEach(Bobbin::close);
        database.close();
        assertThat(failures).isEmpty();
    }

    TestNode node() {
        return node(database.builder(), builder -> {});
    }

    TestNode node(DurableCalls.Builder calls, Bobbin.Customizer more) {
        DurableCalls durable = calls.build();
        Bobbin.Builder builder = Bobbin.builder()
                .define(PoolSpec.fixed(Shop.POOL, 2))
                .failureHandler(failures::add)
                .listener(new PoolListener() {
                    @Override
                    public void onAlarm(Alarm alarm) {
                        if (alarm.kind() == Alarm.Kind.UNCLAIMED) {
                            alarms.add(alarm);
                        }
                    }
                });
        Bobbin bobbin = builder.customize(durable).customize(more).build();
        bobbins.add(bobbin);
        return new TestNode(durable, bobbin, ShopAsync.create(shop, bobbin));
    }

    /** Starts the job at a rate whose next tick cannot fall within the test. */
    void startRareJob(TestNode node) {
        ShopSchedule schedule = ShopSchedule.create(shop, node.bobbin());
        node.bobbin().reconfigure(Map.of("bobbin.method.Shop.sweep.fixed-rate", "36500d"));
        schedule.start();
    }

    void awaitEmpty() {
        Await.until("the backlog is empty", () -> database.count("true") == 0);
    }

    void awaitSeen(int calls) {
        Await.until(calls + " calls have started", () -> shop.seen.size() >= calls);
    }

    void failWith(Exception failure) {
        shop.behaviour = value -> {
            throw failure;
        };
    }
}
