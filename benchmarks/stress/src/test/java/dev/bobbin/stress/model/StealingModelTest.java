package dev.bobbin.stress.model;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bobbin.QueueOrder;
import dev.bobbin.runtime.queue.PauseGate;
import dev.bobbin.runtime.queue.RunQueue;
import dev.bobbin.runtime.queue.TaskQueue;
import dev.bobbin.runtime.queue.WorkDeque;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A worker's deque, and the work-stealing queue that is made of them. */
@Tag("model")
public class StealingModelTest {
    private static final int RING = 2;

    @Test
    void ringBehavesAsABoundedDeque() {
        ModelChecking.options().sequentialSpecification(BoundedModel.class).check(Ring.class);
    }

    @Test
    void workerTakesItsNewestTaskAndAThiefItsOldest() {
        ModelChecking.options().sequentialSpecification(Model.class).check(OneWorker.class);
    }

    /** A poll looks at several parts in turn, so across them the queue promises no order, and its model is a bag. */
    @Test
    void everyTaskIsTakenOnceWhoeverAddsIt() {
        ModelChecking.options().verifier(EpsilonVerifier.class).check(Bag.class);
    }

    /** A ring small enough to fill and to wrap. */
    public static class Ring {
        private final WorkDeque deque = new WorkDeque(RING);

        @Operation(nonParallelGroup = "owner")
        public boolean push(int task) {
            return deque.push(task);
        }

        @Operation(nonParallelGroup = "owner")
        public Object pop() {
            return deque.pop();
        }

        @Operation
        public Object steal() {
            return deque.steal(null);
        }
    }

    /** The queue with one worker, which may retire and leave its deque to a successor. */
    public static class OneWorker {
        private final TaskQueue queue = RunQueue.inOrder(QueueOrder.WORK_STEALING, new PauseGate());
        private TaskQueue own = queue.register();

        @Operation(nonParallelGroup = "owner")
        public boolean push(int task) {
            own.add(task);
            return true;
        }

        @Operation(nonParallelGroup = "owner")
        public Object pop() {
            return own.poll();
        }

        @Operation(nonParallelGroup = "owner")
        public void replaceWorker() {
            own.deregister();
            own = queue.register();
        }

        @Operation
        public Object steal() {
            return queue.poll();
        }
    }

    /** The queue with two workers and callers from outside. */
    public static class Bag {
        private final TaskQueue queue = RunQueue.inOrder(QueueOrder.WORK_STEALING, new PauseGate());
        private final TaskQueue first = queue.register();
        private final TaskQueue second = queue.register();
        private final Queue<Object> added = new ConcurrentLinkedQueue<>();
        private final Queue<Object> taken = new ConcurrentLinkedQueue<>();

        @Operation
        public void addFromOutside(int task) {
            add(queue, task);
        }

        @Operation(nonParallelGroup = "first")
        public void firstAdds(int task) {
            add(first, task);
        }

        @Operation(nonParallelGroup = "second")
        public void secondAdds(int task) {
            add(second, task);
        }

        @Operation(nonParallelGroup = "first")
        public void firstPolls() {
            poll(first);
        }

        @Operation(nonParallelGroup = "second")
        public void secondPolls() {
            poll(second);
        }

        @Validate
        public void nothingIsLostOrDoubled() {
            List<Object> found = new ArrayList<>(taken);
            queue.peek(found, Integer.MAX_VALUE);
            assertEquals(
                    added.stream().sorted().toList(), found.stream().sorted().toList());
        }

        private void add(TaskQueue to, int task) {
            added.add(task);
            to.add(task);
        }

        private void poll(TaskQueue from) {
            Object task = from.poll();
            if (task != null) {
                taken.add(task);
            }
        }
    }

    /** A sequential deque. */
    public static class Model {
        final Deque<Integer> tasks = new ArrayDeque<>();

        public boolean push(int task) {
            return tasks.add(task);
        }

        public Object pop() {
            return tasks.pollLast();
        }

        public Object steal() {
            return tasks.pollFirst();
        }

        public void replaceWorker() {}
    }

    /** A sequential deque that holds as much as the ring. */
    public static class BoundedModel extends Model {
        @Override
        public boolean push(int task) {
            return tasks.size() < RING && super.push(task);
        }
    }
}
