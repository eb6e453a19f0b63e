package dev.bobbin.runtime.pools;

import static com.google.common.truth.Truth.assertThat;
import static dev.bobbin.runtime.rig.Await.failureOf;
import static dev.bobbin.runtime.rig.Await.resultOf;
import static dev.bobbin.runtime.rig.Await.untilTerminated;
import static dev.bobbin.runtime.rig.Calls.METHOD;
import static dev.bobbin.runtime.rig.Calls.NOTHING;
import static dev.bobbin.runtime.rig.Calls.call;
import static dev.bobbin.runtime.rig.Calls.route;
import static dev.bobbin.runtime.rig.Calls.voidCall;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.pool.PoolListener;
import dev.bobbin.pool.PoolSpec;
import dev.bobbin.pool.TaskEvent;
import dev.bobbin.pool.ThreadPool;
import dev.bobbin.runtime.Bobbin;
import dev.bobbin.runtime.rig.Caller;
import dev.bobbin.runtime.rig.LocalContext;
import dev.bobbin.runtime.rig.ManualTime;
import dev.bobbin.runtime.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** When each hook is called, and with what. */
class ListenerTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final List<TaskEvent> ended = new CopyOnWriteArrayList<>();

    private final PoolListener listener = new PoolListener() {
        @Override
        public void beforeTask(TaskEvent event) {
            heard.add("before " + event.task() + " for " + LocalContext.get());
        }

        @Override
        public void afterTask(TaskEvent event) {
            heard.add("after " + event.task() + " for " + LocalContext.get());
            ended.add(event);
        }

        @Override
        public void onRejection(ThreadPool pool, String task) {
            heard.add(pool.name() + " rejected " + task);
        }

        @Override
        public void onTermination(ThreadPool pool) {
            heard.add(pool.name() + " is " + pool.state());
        }

        @Override
        public boolean wantsTimes() {
            return true;
        }
    };

    @Test
    void theTaskHooksSurroundTheBodyInItsContextBeforeItsFutureCompletes() {
        ThreadPool pool =
                rig.pool(rig.builder().listener(listener).propagator(new LocalContext()), PoolSpec.single("p"));

        resultOf(LocalContext.within("ada", () -> route(pool).submit(call(() -> heard.add("body")))));

        assertThat(heard)
                .containsExactly("before " + METHOD + " for ada", "body", "after " + METHOD + " for ada")
                .inOrder();
    }

    @Test
    void anEventCarriesTheTimesAndTheFailure() {
        ManualTime time = new ManualTime();
        ThreadPool pool = rig.pool(rig.builder().listener(listener).customize(time), PoolSpec.single("p"));
        RuntimeException failure = new IllegalStateException();
        route(pool).execute(voidCall(() -> {
            time.spend(Duration.ofNanos(30));
            throw failure;
        }));

        time.spend(Duration.ofNanos(500));
        time.advance(Duration.ZERO);

        assertThat(ended).containsExactly(new TaskEvent("p", METHOD, 500, 30, failure));
    }

    @Test
    void everyWayInIsHeardOfButATaskThatNeverStartsIsNot() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().listener(listener), PoolSpec.single("p"));
        pool.pause();
        pool.submit(NOTHING).cancel(false);
        pool.execute(NOTHING);
        pool.submit(NOTHING);
        pool.schedule(NOTHING, 0, SECONDS);
        pool.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);

        pool.resume();
        rig.settle();

        assertThat(ended).hasSize(4);
        assertThat(heard).hasSize(8);
    }

    @Test
    void rejectionsAndTerminationAreHeardOnce() throws Exception {
        ThreadPool pool = rig.pool(rig.builder().listener(listener), PoolSpec.single("p"));

        Caller.together(3, pool::shutdown);
        untilTerminated(pool);
        pool.shutdownNow();
        failureOf(route(pool).submit(voidCall(NOTHING)));

        assertThat(heard)
                .containsExactly("p is TIDYING", "p rejected " + METHOD)
                .inOrder();
    }

    @Test
    void aListenerHearsOfTheTasksSubmittedWhileItWasThere() throws Exception {
        Bobbin bobbin = rig.bobbin();
        ThreadPool pool = bobbin.pool("io");
        pool.pause();
        pool.execute(NOTHING);
        bobbin.addListener(listener);
        route(pool).execute(voidCall(NOTHING));
        bobbin.removeListener(listener);
        pool.execute(NOTHING);

        pool.resume();
        rig.settle();

        assertThat(ended.stream().map(TaskEvent::task).toList()).containsExactly(METHOD);
    }
}
