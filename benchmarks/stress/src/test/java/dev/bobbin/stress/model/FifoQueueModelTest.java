package dev.bobbin.stress.model;

import dev.bobbin.runtime.queue.FifoQueue;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.task.Task;
import dev.bobbin.runtime.task.TaskState;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The FIFO, with segments so short that most steps cross from one to the next. */
@Tag("model")
public class FifoQueueModelTest {
    @Test
    void behavesAsASequentialQueue() {
        ModelChecking.options()
                .threads(3)
                .actorsPerThread(2)
                .sequentialSpecification(Model.class)
                .check(Plain.class);
    }

    @Test
    void callsAreStartedOnceAndInOrder() {
        ModelChecking.options().sequentialSpecification(Model.class).check(OfCalls.class);
    }

    @Test
    void sweepingRemovesNothingButTombstones() {
        ModelChecking.options()
                .actorsBefore(4)
                .sequentialSpecification(Model.class)
                .check(Swept.class);
    }

    /** The queue's own operations. */
    public static class Plain {
        private final FifoQueue queue = new FifoQueue(new PauseGate(), 2);

        @Operation
        public void add(int task) {
            queue.add(task);
        }

        @Operation
        public Object poll() {
            return queue.poll();
        }

        @Operation
        public boolean isEmpty() {
            return queue.isEmpty();
        }
    }

    /** Two takers may be given the same call. As between workers, a compare-and-set on its phase decides. */
    public static class OfCalls {
        private final FifoQueue queue = new FifoQueue(new PauseGate(), 2);

        @Operation
        public void add(int task) {
            queue.add(ModelChecking.call(task, 0));
        }

        @Operation
        public Object poll() {
            while (queue.poll() instanceof Task<?> call) {
                if (call.tryAdvance(TaskState.NEW, TaskState.QUEUED)) {
                    return Integer.valueOf(call.taskName());
                }
            }
            return null;
        }
    }

    /** The queue as a worker sees it, skipping tombstones, while their segments are cut out. */
    public static class Swept {
        private final FifoQueue queue = new FifoQueue(new PauseGate(), 1);

        @Operation
        public void add(int task) {
            queue.add(task);
        }

        @Operation
        public void addTombstone() {
            Task<Object> tombstone = ModelChecking.call(0, 0);
            tombstone.initState((byte) (TaskState.QUEUED + 1));
            queue.add(tombstone);
        }

        @Operation(nonParallelGroup = "sweeper")
        public void sweep() {
            queue.sweep();
        }

        @Operation
        public Object poll() {
            Object entry = queue.poll();
            while (entry instanceof Task) {
                entry = queue.poll();
            }
            return entry;
        }
    }

    /** A queue in which tombstones leave no trace. */
    public static class Model {
        private final Queue<Integer> tasks = new ArrayDeque<>();

        public void add(int task) {
            tasks.add(task);
        }

        public Object poll() {
            return tasks.poll();
        }

        public boolean isEmpty() {
            return tasks.isEmpty();
        }

        public void addTombstone() {}

        public void sweep() {}
    }
}
