package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilCollected;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.throwing;
import static dev.bobbin.runtime.rig.Calls.voidCall;

import dev.bobbin.Policy;
import dev.bobbin.pool.Alarm;
import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Hold;
import dev.bobbin.runtime.rig.Rig;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Bobbin's own threads run no task, even one that they send to a full pool whose policy is {@code CALLER_RUNS}. */
class OwnThreadsTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final CompletableFuture<String> sentFrom = new CompletableFuture<>();
    private final List<Thread> ranOn = new CopyOnWriteArrayList<>();
    private final Bobbin bobbin = rig.build(Bobbin.builder()
            .pool(PoolSpec.cached("full", 1).policy(Policy.CALLER_RUNS))
            .failureHandler(failure -> callTheFullPool()));
    private final ThreadPool full = bobbin.pool("full");
    private final ThreadPool io = bobbin.pool("io");
    private final Hold worker = rig.occupy(full);

    @Test
    void anAlarmListenersCallsAreQueued() throws Exception {
        bobbin.addListener(new PoolListener() {
            @Override
            public void onAlarm(Alarm alarm) {
                if (!sentFrom.isDone()) {
                    callTheFullPool();
                }
            }
        });

        io.reconfigure(io.spec().slowTaskAlarm(Duration.ofMillis(1)));
        Hold slow = rig.hold();
        io.execute(slow);
        resultOf(sentFrom);
        slow.release();

        assertQueuedFrom("bobbin-keeper-");
    }

    @Test
    void theCallsOfAHandlerThatHearsOfAnUnreadFailureAreQueued() throws Exception {
        untilCollected(new WeakReference<>(io.submit(throwing(new IllegalStateException()))));

        assertQueuedFrom("bobbin-keeper-");
    }

    @Test
    void theCallsOfAHandlerThatHearsOfATimeoutAreQueued() throws Exception {
        io.pause();

        route(io).withTimeout(Duration.ofMillis(1)).execute(voidCall(NOTHING));

        assertQueuedFrom("bobbin-relay-");
    }

    private void callTheFullPool() {
        Runnable noting = () -> ranOn.add(Thread.currentThread());
        full.execute(noting);
        full.submit(noting);
        route(full).execute(voidCall(noting), "key");
        sentFrom.complete(Thread.currentThread().getName());
    }

    private void assertQueuedFrom(String thread) throws InterruptedException {
        assertThat(resultOf(sentFrom)).startsWith(thread);
        assertThat(ranOn).isEmpty();
        assertThat(full.stats().queued()).isEqualTo(3);

        worker.release();
        rig.settle();

        assertThat(ranOn)
                .containsExactlyElementsIn(
                        Collections.nCopies(3, worker.threads().get(0)));
        assertThat(full.stats().ranOnCaller()).isEqualTo(0);
    }
}
