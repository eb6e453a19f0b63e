package dev.bobbin.stress.model;

import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TaskQueue;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pausing, in a queue of each order. */
@Tag("model")
public class GateModelTest {
    @Test
    void taskAddedAfterAPauseIsNotTaken() {
        ModelChecking.options()
                .iterations(1)
                .invocationsPerIteration(1_000)
                .actorsBefore(0)
                .actorsPerThread(1)
                .actorsAfter(0)
                .verifier(EpsilonVerifier.class)
                .check(Pause.class);
    }

    /** Each operation runs once, so there is one scenario: the two against each other. */
    public static class Pause {
        private final PauseGate gate = new PauseGate();
        private final List<TaskQueue> queues = Stream.of(QueueOrder.values())
                .map(order -> RunQueue.inOrder(order, gate))
                .toList();
        private final List<TaskQueue> adders =
                queues.stream().map(TaskQueue::register).toList();
        private boolean took;

        @Operation(runOnce = true)
        public void pauseAndAdd() {
            gate.close();
            adders.forEach(queue -> queue.add("late"));
        }

        @Operation(runOnce = true)
        public void poll() {
            queues.forEach(queue -> took |= queue.poll() != null);
        }

        @Validate
        public void nothingWasTaken() {
            // Not Truth, whose subjects throw when Lincheck compares them.
            assertFalse(took);
        }
    }
}
