package dev.bobbin.stress.model;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.queue.Gate;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.stress.Calls;
import dev.bobbin.stress.DrivenPool;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Races whose window is a few instructions on one side and a long stretch on the other. Real threads meet in such a
 * window only if one is preempted there, so a model checker does the preempting.
 */
@Tag("model")
public class HandOffModelTest {
    @Test
    void terminatedPoolHasAcceptedNothing() throws Exception {
        check(Shutdown.class);
    }

    @Test
    void callThatRacesWithShutdownNowFinishes() throws Exception {
        check(ShutdownNow.class);
    }

    @Test
    void cancelledCallPassesItsKeyOn() throws Exception {
        check(CancelBehindKey.class);
    }

    @Test
    void taskAddedAfterAPauseIsNotTaken() throws Exception {
        check(Pause.class);
    }

    private static void check(Class<? extends Race> race) throws NoSuchMethodException {
        List<List<Actor>> sides = List.of(List.of(step(race, "one")), List.of(step(race, "other")));
        ModelChecking.options()
                .iterations(0)
                .invocationsPerIteration(1_000)
                .addCustomScenario(new ExecutionScenario(List.of(), sides, List.of(), step(race, "verify")))
                .verifier(EpsilonVerifier.class)
                .minimizeFailedScenario(false)
                // Sums and messages have many steps, and none that matters here.
                .addGuarantee(forClasses("dev.bobbin.runtime.engine.Tally")
                        .allMethods()
                        .treatAsAtomic())
                .addGuarantee(forClasses("dev.bobbin.runtime.engine.Engine")
                        .methods("refusal")
                        .treatAsAtomic())
                .check(race);
    }

    private static Actor step(Class<?> race, String method) throws NoSuchMethodException {
        return new Actor(race.getMethod(method), List.of());
    }

    /** Two sides that run at once, and what must hold afterwards. Truth's subjects refuse Lincheck's calls of equals. */
    public interface Race {
        void one();

        void other();

        void verify();
    }

    /** A call against {@code shutdown}. */
    public static class Shutdown implements Race {
        final DrivenPool driven = new DrivenPool();
        private Future<Boolean> future;
        private boolean ran;
        private boolean terminatedAtOnce;

        @Override
        public void one() {
            future = driven.route.submit(Calls.of(() -> ran = true));
        }

        @Override
        public void other() {
            stop();
            terminatedAtOnce = driven.pool.isTerminated();
        }

        void stop() {
            driven.pool.shutdown();
        }

        @Override
        public void verify() {
            driven.runAll();
            assertFalse(terminatedAtOnce && ran);
            assertTrue(future.isDone());
            assertTrue(driven.pool.isTerminated());
            assertTrue(driven.isSettledAfter(1));
        }
    }

    /** A call against {@code shutdownNow}. */
    public static class ShutdownNow extends Shutdown {
        @Override
        void stop() {
            driven.pool.shutdownNow();
        }
    }

    /** The second of three calls with one key is cancelled as the first ends. */
    public static class CancelBehindKey implements Race {
        private final DrivenPool driven = new DrivenPool();
        private final List<? extends Future<Integer>> calls = Stream.of(1, 2, 3)
                .map(number -> driven.route.submit(Calls.of(() -> number), "key"))
                .toList();

        @Override
        public void one() {
            driven.runNext();
        }

        @Override
        public void other() {
            calls.get(1).cancel(false);
        }

        @Override
        public void verify() {
            driven.runAll();
            assertEquals(2, driven.pool.stats().succeeded());
            assertTrue(driven.isSettledAfter(3));
        }
    }

    /** A worker polls a queue of each order, while the gate closes and tasks then arrive. */
    public static class Pause implements Race {
        private final Gate gate = new Gate();
        private final List<TaskQueue> queues = Stream.of(QueueOrder.values())
                .map(order -> TaskQueue.create(order, gate))
                .toList();
        private final List<TaskQueue> adders =
                queues.stream().map(TaskQueue::enrol).toList();
        private boolean took;

        @Override
        public void one() {
            gate.close();
            adders.forEach(queue -> queue.add("late"));
        }

        @Override
        public void other() {
            queues.forEach(queue -> took |= queue.poll() != null);
        }

        @Override
        public void verify() {
            assertFalse(took);
        }
    }
}
